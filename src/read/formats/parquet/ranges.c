#include "read/formats/parquet/ranges.h"

#include "read/formats/parquet/codecs.h"
#include "read/formats/parquet/encodings.h"

/* The ids of the fields of a column chunk, and of its metadata. */
enum { OTHER_FILE = 1, METADATA = 3, ENCRYPTION = 8 };
enum { TYPE = 1, CODEC = 4, ENTRIES, SIZE, PACKED_SIZE, DATA_OFFSET = 9, DICTIONARY_OFFSET = 11 };

/* Sizes are in bytes of text, and count each entry as a few more. */
enum { ENTRY_WEIGHT = 16, HEAVIEST_RANGE = 16 << 20 };

void range_let_go(void *range)
{
    row_range *r = range;
    for (size_t i = 0; r && i < r->leaf_count; i++) {
        for (size_t j = 0; j < r->pages[i].count; j++)
            page_let_go(r->pages[i].items[j]);
        release(r->pages[i].items);
    }
    release(r);
}

static void leave_chunk(chunk_cursor *chunk)
{
    page_let_go(chunk->latest);
    page_let_go(chunk->next.dictionary);
    chunk->latest = chunk->next.dictionary = NULL;
}

void cutter_finish(range_cutter *c)
{
    for (size_t i = 0; i < c->chunks.count; i++)
        leave_chunk(&c->chunks.items[i]);
    array_release(&c->chunks);
}

bool cutter_start(task *t, range_cutter *c, const source *s, const stream *file, const footer *f,
                  const leaf_array *leaves)
{
    *c = (range_cutter){f, file, .groups_left = f->row_groups, .allowance = UINT64_MAX};
    if (!array_extend(t, &c->chunks, leaves->count))
        return false;
    for (size_t i = 0; i < leaves->count; i++) {
        c->chunks.items[i].next.source = s;
        c->chunks.items[i].next.leaf = &leaves->items[i];
    }
    return true;
}

static bool enter_chunk(task *t, range_cutter *c, chunk_cursor *chunk, const thrift_struct *about,
                        int64_t *size)
{
    page *next = &chunk->next;
    thrift_struct metadata = thrift_fields(about->field[METADATA]);
    leave_chunk(chunk);
    next->first_row = c->row;
    next->codec = thrift_number(metadata.field[CODEC], -1);
    if (about->field[ENCRYPTION].type)
        return refuse_page(t, next, "the column is encrypted, which termsift does not read");
    if (thrift_string(about->field[OTHER_FILE]).size)
        return refuse_page(t, next, "this file only lists the rows of others; give their folder");
    uint64_t start = (uint64_t)thrift_number(metadata.field[DATA_OFFSET], -1);
    uint64_t dictionary = (uint64_t)thrift_number(metadata.field[DICTIONARY_OFFSET], 0);
    uint64_t packed_size = (uint64_t)thrift_number(metadata.field[PACKED_SIZE], -1);
    uint64_t entries = (uint64_t)thrift_number(metadata.field[ENTRIES], -1);
    uint64_t rows = c->group_end - c->row;
    uint64_t end = c->footer->start;
    if (dictionary >= PARQUET_MAGIC_SIZE)
        start = MIN(start, dictionary);
    /* Chunks that overlapped would let a small file take any time. */
    if (start > end || packed_size > end - start || (c->bytes_read += packed_size) > end ||
        thrift_number(metadata.field[TYPE], -1) != next->leaf->physical || entries > INT64_MAX ||
        (next->leaf->item_level ? entries < rows : entries != rows))
        return refuse_damaged_footer(t, c->file->name);
    if ((chunk->entries_in_all += entries) > c->footer->most)
        return refuse_claim(t, c->file->name, "items in lists");
    chunk->span = (page_span){c->file, start, start + packed_size, c->footer->most};
    chunk->entries_left = entries;
    *size = thrift_number(metadata.field[SIZE], 0);
    return is_known_codec(next->codec) ||
           refuse_page(t, next,
                       "termsift does not read this compression; use snappy, zstd, gzip, "
                       "LZ4 or brotli");
}

static bool enter_group(task *t, range_cutter *c, const thrift_struct *group)
{
    thrift_value chunks = group->field[GROUP_CHUNKS];
    int64_t largest_size = 0;
    for (size_t i = 0, taken = 0; i < c->chunks.count; i++) {
        chunk_cursor *chunk = &c->chunks.items[i];
        thrift_struct about;
        int64_t size = 0;
        do
            if (!thrift_next(&chunks, &about))
                return refuse_damaged_footer(t, c->file->name);
        while (taken++ < chunk->next.leaf->chunk);
        if (!enter_chunk(t, c, chunk, &about, &size))
            return false;
        if (size > largest_size) {
            largest_size = size;
            c->largest = i;
        }
    }
    return true;
}

/* Only its levels tell how many rows a page of lists has, so it is unpacked at once. */
static bool count_page(task *t, range_cutter *c, chunk_cursor *chunk, page *p)
{
    if (p->count > chunk->entries_left)
        return refuse_damaged_page(t, p);
    uint64_t memory = p->size + (uint64_t)p->count * ENTRY_WEIGHT +
                      (p->dictionary && !chunk->latest ? p->dictionary->size : 0);
    if (memory > c->allowance)
        return refuse_page(t, p, "there is too much to read");
    c->allowance -= memory;
    if (p->leaf->item_level && !page_unpack(t, p))
        return false;
    chunk->entries_left -= p->count;
    chunk->next.first_row += p->leaf->item_level ? p->row_starts.count : p->count;
    bool starts_within_row =
        p->leaf->item_level && (!p->row_starts.count || p->row_starts.items[0]);
    if ((starts_within_row && !chunk->latest) || chunk->next.first_row > c->group_end ||
        (!chunk->entries_left && chunk->next.first_row < c->group_end))
        return refuse_damaged_page(t, p);
    return true;
}

/* Adds pages to the list, up to the one in which the row starts or the chunk's last. */
static bool read_up_to(task *t, range_cutter *c, chunk_cursor *chunk, uint64_t row, page_list *list)
{
    while (chunk->next.first_row <= row && chunk->entries_left) {
        page *p;
        if (!array_reserve(t, list, list->count + 1) ||
            !(p = page_read(t, &chunk->span, &chunk->next)))
            return false;
        if (p->type == PAGE_DICTIONARY && !chunk->next.dictionary) {
            chunk->next.dictionary = p;
        } else if (p->type == PAGE_DICTIONARY || !p->count) {
            bool is_second_dictionary = p->type == PAGE_DICTIONARY;
            page_let_go(p);
            if (is_second_dictionary)
                return refuse_damaged_page(t, &chunk->next);
        } else {
            list->items[list->count++] = p;
            if (!count_page(t, c, chunk, p))
                return false;
            page_let_go(chunk->latest);
            chunk->latest = page_hold(p);
        }
    }
    return true;
}

static uint64_t page_weight(const page *p)
{
    const page *d = uses_dictionary(p) ? p->dictionary : NULL;
    return p->size + (uint64_t)p->count * (ENTRY_WEIGHT + (d ? d->size / (d->count + 1) : 0));
}

/* Takes whole pages. One that is large, or a large share of the file, is cut into pieces, so that
 * all threads have work and no batch has much output to hold. */
static bool choose_rows(task *t, range_cutter *c, row_range *r)
{
    chunk_cursor *chunk = &c->chunks.items[c->largest];
    uint64_t heaviest = MIN(MAX(c->file->size / 8, BATCH_SIZE), HEAVIEST_RANGE);
    for (uint64_t weight = 0; weight < BATCH_SIZE && c->row < c->group_end;) {
        if (!read_up_to(t, c, chunk, c->row, &r->pages[c->largest]))
            return false;
        uint64_t whole = page_weight(chunk->latest);
        uint64_t row_weight = whole / (chunk->next.first_row - chunk->latest->first_row);
        uint64_t rows = chunk->next.first_row - c->row;
        if (whole > heaviest)
            rows = MIN(rows, BATCH_SIZE / row_weight + 1);
        c->row += rows;
        weight += rows * row_weight;
    }
    return true;
}

static bool fill_range(task *t, range_cutter *c, row_range *r)
{
    for (size_t i = 0; i < r->leaf_count; i++) {
        chunk_cursor *chunk = &c->chunks.items[i];
        if (chunk->next.first_row > r->first &&
            !array_push(t, &r->pages[i], page_hold(chunk->latest)))
            return false;
    }
    if (!r->leaf_count) /* the path has all the columns that are used */
        c->row = MIN(c->group_end, c->row + BATCH_SIZE / ENTRY_WEIGHT);
    else if (!choose_rows(t, c, r))
        return false;
    r->count = c->row - r->first;
    for (size_t i = 0; i < r->leaf_count; i++) {
        chunk_cursor *chunk = &c->chunks.items[i];
        /* A list may go on in later pages, until the next row starts. */
        if (!read_up_to(t, c, chunk, c->row - !chunk->next.leaf->item_level, &r->pages[i]))
            return false;
    }
    return true;
}

bool cutter_next(task *t, range_cutter *c, row_range **range)
{
    *range = NULL;
    for (thrift_struct group; c->row == c->group_end;) {
        if (!thrift_next(&c->groups_left, &group))
            return true;
        c->group_end += (uint64_t)group.field[GROUP_ROWS].number;
        if (c->row < c->group_end && !enter_group(t, c, &group))
            return false;
    }
    row_range *r = allocate(t, 1, sizeof *r + c->chunks.count * sizeof *r->pages);
    if (!r)
        return false;
    *r = (row_range){.first = c->row, .leaf_count = c->chunks.count};
    if (fill_range(t, c, r))
        *range = r;
    else
        range_let_go(r);
    return *range;
}
