#include "read/formats/parquet/footer.h"

#include "base/wording.h"
#include "read/formats/parquet/bits.h"

enum { FILE_SCHEMA = 2, FILE_ROWS, FILE_ROW_GROUPS, FILE_NOTES };
enum { NOTE_KEY = 1, NOTE_VALUE };
enum { TAIL_SIZE = 8, LARGEST_FOOTER = 256 << 20, MOST_FOR_ANY_FILE = 1 << 24, MOST_A_BYTE = 1000 };

bool refuse_damaged_footer(task *t, const char *file)
{
    return fail_data(t, "%s is damaged: its Parquet footer is not valid", shown_path(file).text);
}

bool refuse_claim(task *t, const char *file, const char *what)
{
    return fail_data(t, "%s claims more %s than the limit of 1,000 for each byte of the file",
                     shown_path(file).text, what);
}

static bool read_footer_size(task *t, const stream *file, size_t *size)
{
    char first[PARQUET_MAGIC_SIZE];
    char tail[TAIL_SIZE] = "";
    slice head = {first, MIN(file->size, sizeof first)};
    slice magic = {tail + TAIL_SIZE - PARQUET_MAGIC_SIZE, PARQUET_MAGIC_SIZE};
    if (!stream_read_at(t, file, 0, first, head.size) ||
        (file->size >= PARQUET_MAGIC_SIZE + TAIL_SIZE &&
         !stream_read_at(t, file, file->size - TAIL_SIZE, tail, TAIL_SIZE)))
        return false;
    *size = little_endian(tail, 4);
    const char *problem =
        !head.size                    ? "is empty, and so not a Parquet file"
        : slice_starts(head, "PARE")  ? "is an encrypted Parquet file, which termsift does not read"
        : !slice_starts(head, "PAR1") ? "is not a Parquet file"
        : !slice_starts(magic, "PAR1") ? "is cut short: it does not end in a Parquet footer"
        : *size > file->size - PARQUET_MAGIC_SIZE - TAIL_SIZE
            ? "is damaged: its Parquet footer is longer than the file"
        : *size > LARGEST_FOOTER ? "has a Parquet footer of more than the limit of 256 MiB"
                                 : NULL;
    return !problem || fail_data(t, "%s %s", shown_path(file->name).text, problem);
}

static bool count_rows(task *t, const char *file, int64_t stated, footer *f)
{
    thrift_struct group;
    for (thrift_value rest = f->row_groups; thrift_next(&rest, &group);) {
        int64_t rows = thrift_number(group.field[GROUP_ROWS], -1);
        if (rows < 0)
            return refuse_damaged_footer(t, file);
        f->rows += (uint64_t)rows;
        if (f->rows > f->most)
            return refuse_claim(t, file, "rows");
    }
    /* Some writers leave the total at 0. */
    return !stated || (uint64_t)stated == f->rows || refuse_damaged_footer(t, file);
}

bool footer_read(task *t, const stream *file, footer *f)
{
    size_t size;
    if (!read_footer_size(t, file, &size) || !array_reserve(t, &f->bytes, size))
        return false;
    f->start = file->size - TAIL_SIZE - size;
    f->most = MAX(MOST_FOR_ANY_FILE, MOST_A_BYTE * file->size);
    if (!stream_read_at(t, file, f->start, f->bytes.items, size))
        return false;
    thrift_struct all;
    if (!thrift_take_struct(&(slice){f->bytes.items, size}, &all))
        return refuse_damaged_footer(t, file->name);
    f->schema = all.field[FILE_SCHEMA];
    f->row_groups = all.field[FILE_ROW_GROUPS];
    f->notes = all.field[FILE_NOTES];
    return count_rows(t, file->name, thrift_number(all.field[FILE_ROWS], -1), f);
}

slice footer_note(const footer *f, const char *key)
{
    thrift_struct note;
    for (thrift_value rest = f->notes; thrift_next(&rest, &note);)
        if (slice_equal(thrift_string(note.field[NOTE_KEY]), slice_of(key)))
            return thrift_string(note.field[NOTE_VALUE]);
    return slice_of("");
}
