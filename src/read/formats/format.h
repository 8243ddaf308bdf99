/* The input formats. A new one is a file of its own and a row in format.c.
 *
 * A format is a source of rows. One thread at a time takes the next batch from it, which must be
 * quick; then any thread parses that batch. What a batch holds is the format's own affair: lines of
 * bytes for those of text_source.h, but it may as well name a group of rows in a columnar file. */
#pragma once

#include "read/batch.h"
#include "read/columns.h"
#include "read/formats/csv_scan.h"
#include "read/source/stream.h"

#define COUNT_FILE_MAGIC "\x89TSCOUNT"

/* One file of documents. It does not change once it is open, so all threads may read it. */
typedef struct source {
    const char *name;
    const struct format *format;
    const read_settings *settings;
    bool is_alone;    /* it is the job's only file */
    bool is_live;     /* a pipe whose rows are handed on as they arrive */
    label_use labels; /* as the job asks; settled once the file is open */
    bool has_labels;
    uint64_t first_line; /* of what `begin` is given */
    csv_dialect dialect;
    column_plan columns;

    /* Doubts about how it is read, which become warnings. */
    bool has_doubtful_header;
    const struct format *evident_format;
} source;

/* How far a source has been read. Only the thread that is taking a batch touches it. */
typedef struct cursor {
    stream *stream;       /* `open` may replace it with one that wraps it */
    uint64_t position;    /* the next line or row */
    buffer carried;       /* bytes that were read, and belong to no batch yet */
    bool added_line_feed; /* after a CR that was the last to arrive */
} cursor;

enum {
    FORMAT_HAS_COLUMNS = 1,
    FORMAT_HAS_VECTORS = 2,
    FORMAT_HAS_COUNTS = 4,    /* and no documents; `open` leaves the whole file in the cursor */
    FORMAT_LABELS_BY_NAME = 8 /* the file's name is the class of all its rows */
};

typedef struct format {
    const char *name, *extensions;
    unsigned traits;

    /* Completes the source, with its column plan if it has columns. `scratch` lends its memory. */
    bool (*open)(task *t, source *s, cursor *at, batch *scratch);

    /* Fills the batch; or leaves its `parse` NULL at the end. NULL if there are no rows at all. */
    bool (*next)(task *t, const source *s, cursor *at, batch *out);

    const struct text_syntax *syntax; /* for open_text and next_text */
    const char *magic; /* optional: a file that starts so has this format, whatever its name */
} format;

extern const format csv_format, tsv_format, jsonl_format, fasttext_format, lines_format,
    svmlight_format, reuters_format, folders_format, counts_format;

/* The format that --format names: NULL for a NULL name, and a usage error for an unknown one. */
bool format_named(task *t, const char *name, const format **found);

/* By the ending, under any compression's; NULL if that says nothing. */
const format *format_from_name(slice file_name);

/* NULL if `head` has no format's magic. */
const format *format_from_magic(slice head);

/* Refuses an option that names columns, if the format has none. */
bool check_column_options(task *t, const char *file, const format *f, const read_settings *settings,
                          label_use labels);

slice base_name(slice path);
slice without_final_slashes(slice path);

/* With its dot, and under any compression's; or empty. */
slice extension_of(slice path);
