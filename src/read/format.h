/* The input formats. A new one is a file of its own and a row in format.c. */
#pragma once

#include "read/columns.h"
#include "read/csv_scan.h"

#define COUNT_FILE_MAGIC "\x89TSCOUNT"
#define OLD_OFFICE_MAGIC "\xD0\xCF\x11\xE0"

typedef struct parser parser;

/* One file of documents. It does not change once `begin` has run, so all threads may read it. */
typedef struct source {
    const char *name;
    const struct format *format;
    uint64_t first_line; /* of what `begin` is given */
    label_use labels;    /* settled */
    bool has_labels, has_doubtful_header, is_live;
    csv_dialect dialect;
    column_plan columns;
} source;

typedef struct format {
    const char *name, *extensions;

    /* Optional. Examines the file's first lines, and takes its header off them. */
    bool (*begin)(task *t, source *s, slice *head);

    /* The size of the complete records at the start of `text`; NULL if records are lines. This is
     * all that one thread does alone, so it must be much quicker than parsing. */
    size_t (*whole_records_size)(const source *s, slice text);

    /* Runs on any thread. */
    bool (*parse)(parser *p, slice records);
} format;

extern const format csv_format, tsv_format, jsonl_format, fasttext_format, lines_format,
    svmlight_format, reuters_format;

/* These two are recognised, but have no records to parse. */
extern const format folders_format, counts_format;

/* The value of --format: NULL if none is given. */
bool format_from_options(task *t, const format **chosen);

/* NULL if the name says nothing. */
const format *format_from_name(slice file_name);

/* For a file whose name says nothing. */
bool format_from_content(task *t, const char *name, slice head, bool may_be_lines,
                         const format **found);

/* A guess, for advice. */
const format *likely_format(slice head);

/* The format of which the first line is plainly a header or an object; else NULL. */
const format *evident_format(const termsift_options *options, slice head);

/* Fails with advice for a spreadsheet or another binary table. */
bool refuse_foreign_file(task *t, const char *name, slice head);
bool refuse_spreadsheet(task *t, const char *name);

slice base_name(slice path);
slice without_final_slashes(slice path);
