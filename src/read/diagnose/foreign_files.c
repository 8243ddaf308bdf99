#include "read/diagnose/foreign_files.h"

#include "read/diagnose/office_files.h"
#include "read/formats/format.h"
#include "read/source/archive.h"
#include "read/source/text_file.h"

#define BYTES(text)            \
    {                          \
        text, sizeof(text) - 1 \
    }
#define FROM_PANDAS "save the table from pandas with to_parquet or to_csv"
#define FROM_R "save the table from R with write.csv"
#define ARROW \
    "an Arrow or Feather file", "save the table as Parquet, or pass it to termsift in Python"

typedef struct foreign_kind {
    slice magic;
    const char *name, *advice;
} foreign_kind;

/* All but SPSS's and Stata's own headers have a NUL, or a byte that cannot start UTF-8. */
static const foreign_kind kinds[] = {
    {BYTES("\x89TSMODEL"), "a termsift model",
     "a model is the first argument of predict, test, inspect and suggest, and DATA is documents"},
    {BYTES("ARROW1\0\0"), ARROW},
    {BYTES("FEA1\0\0"), ARROW},
    {BYTES("\xFF\xFF\xFF\xFF"), ARROW},
    {BYTES("\x80\2"), "a Python pickle", FROM_PANDAS},
    {BYTES("\x80\3"), "a Python pickle", FROM_PANDAS},
    {BYTES("\x80\4"), "a Python pickle", FROM_PANDAS},
    {BYTES("\x80\5"), "a Python pickle", FROM_PANDAS},
    {BYTES("SQLite format 3\0"), "an SQLite database",
     "export the table, as in sqlite3 -csv -header FILE 'select * from TABLE'"},
    {BYTES("$FL2@(#) "), "an SPSS file", "export it as CSV"},
    {BYTES("$FL3@(#) "), "an SPSS file", "export it as CSV"},
    {BYTES("<stata_dta><header><release>"), "a Stata file", "save it with export delimited"},
    {BYTES("r\2\1\0"), "a Stata file", "save it with export delimited"},
    {BYTES("s\2\1\0"), "a Stata file", "save it with export delimited"},
    {BYTES("RDX2\nX\n\0"), "an R data file", FROM_R},
    {BYTES("RDX3\nX\n\0"), "an R data file", FROM_R},
    {BYTES("X\n\0\0\0\2\0"), "an R data file", FROM_R},
    {BYTES("X\n\0\0\0\3\0"), "an R data file", FROM_R},
};

static const foreign_kind *kind_of(slice head)
{
    for (const foreign_kind *k = kinds; k < kinds + COUNT_OF(kinds); k++)
        if (head.size >= k->magic.size && *head.data == *k->magic.data &&
            memcmp(head.data, k->magic.data, k->magic.size) == 0)
            return k;
    return NULL;
}

static bool is_lfs_pointer(slice head)
{
    enum { LONGEST = 150 };
    return head.size <= LONGEST &&
           slice_starts(head, "version https://git-lfs.github.com/spec/v1\noid sha256:");
}

/* Takes the next line that is neither blank nor a comment, and gives its first word. */
static slice next_arff_word(slice *rest, size_t *lines)
{
    for (slice line, word; next_line(rest, &line);) {
        ++*lines;
        if (slice_next_word(&line, &word) && *word.data != '%')
            return word;
    }
    return (slice){0};
}

/* An ARFF header may be far longer than a peek. What is read here is handed out again. */
static bool peek_further(task *t, stream *s, slice *head)
{
    enum { LONGEST_HEADER = 64 << 10 };
    buffer bytes = {0};
    if (s->await || head->size < PEEK_SIZE)
        return true;
    if (!stream_fill(t, s, &bytes, LONGEST_HEADER))
        return false;
    *head = s->unread = buffer_slice(&bytes);
    return true;
}

static bool refuse_arff(task *t, stream *s, slice head)
{
    slice start = slice_trim(head);
    if (!slice_starts(start, "%") &&
        !slice_is((slice){start.data, MIN(start.size, 9)}, "@relation"))
        return true;
    if (!peek_further(t, s, &head))
        return false;
    size_t lines = 0;
    if (!slice_is(next_arff_word(&head, &lines), "@relation") ||
        !slice_is(next_arff_word(&head, &lines), "@attribute"))
        return true;
    slice word;
    do
        word = next_arff_word(&head, &lines);
    while (word.data && !slice_is(word, "@data"));
    char skipped[24] = "N";
    if (word.data)
        snprintf(skipped, sizeof skipped, "%zu", lines);
    return fail_data(t,
                     "%s is in Weka's format ARFF, which termsift does not read. Unless they are "
                     "sparse, the rows after @data are CSV: give --format csv --skip-lines %s "
                     "--no-header --quote \"'\" --escape '\\', with the numbers of the attributes "
                     "for --text and --label",
                     shown_path(s->name).text, skipped);
}

bool refuse_foreign_file(task *t, stream **s, const read_settings *settings)
{
    slice head;
    if (!stream_peek(t, *s, &head))
        return false;
    if (is_compound_file(head))
        return refuse_compound_file(t, s);
    /* In another encoding, the shortest magic bytes may be letters. */
    const foreign_kind *k = kind_of(head);
    if (k && (!settings->encoding || k->magic.size > 4))
        return fail_data(t, "%s is %s, which termsift does not read as DATA; %s",
                         shown_path((*s)->name).text, k->name, k->advice);
    if (is_lfs_pointer(head) && !(settings->format && strcmp(settings->format, "lines") == 0))
        return fail_data(t, "%s is a Git LFS pointer, not the data; fetch that with git lfs pull",
                         shown_path((*s)->name).text);
    return settings->format || settings->skip_lines || refuse_arff(t, *s, head);
}

const char *binary_document_kind(slice contents)
{
    if (is_archive(slice_of(""), contents) || slice_starts(contents, "%PDF-") ||
        is_compound_file(contents))
        return "a PDF, an office file or an archive";
    if (slice_starts(contents, parquet_format.magic))
        return "a Parquet file";
    const foreign_kind *k = kind_of(contents);
    return k ? k->name : NULL;
}
