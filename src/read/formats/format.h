/* The input formats. To add one, write a file of its own and list it in format.c.
 *
 * A format is a source of rows. One thread at a time takes the next batch from it, which must be
 * quick; then any thread parses that batch. The format decides what a batch holds: lines of bytes
 * for those of text_source.h, or perhaps the number of a row group in a columnar file. */
#pragma once

#include "read/columns.h"
#include "read/formats/csv_scan.h"
#include "read/notes.h"
#include "read/source/stream.h"

#define COUNT_FILE_MAGIC "\x89TSCOUNT"

/* Small enough that a batch and the tokenizer's tables fit in the L2 cache together. */
enum { BATCH_SIZE = 128 << 10 };

/* A document that is a whole file. */
typedef struct batch_file {
    size_t end;      /* in the batch's bytes */
    bool is_on_disk; /* it is not in the bytes; the parser reads it */
} batch_file;

/* A piece of the input that any one thread can turn into documents. Each thread reuses one. */
typedef struct batch {
    /* NULL: there are no more rows. A second call must give the same rows again. */
    bool (*parse)(parser *p, const struct batch *b);
    uint64_t sequence;
    const struct source *source; /* NULL for whole files, and for documents in memory */
    const string_list *kept_names;
    uint64_t first, count; /* which rows: by line, by number, or as the format chooses */

    /* The contents, which only `parse` reads. */
    buffer bytes;
    slice records; /* within the bytes */
    ARRAY(batch_file) files;
    string_list names, labels; /* of the files */
    const stored_document *stored;

    /* Optional: what the batch shares with others, such as a dictionary. `let_go` is called once,
     * on any thread, when the batch is done with; the file may have been closed by then. */
    void *held;
    void (*let_go)(void *held);
} batch;

/* Calls `let_go`, if there is one. */
void batch_finish(batch *b);

typedef struct source_note {
    note_kind kind;
    uint64_t count;
    const char *place;
} source_note;

/* One file of documents. It does not change once it is open, so all threads may read it. */
typedef struct source {
    const char *name;
    const struct format *format;
    const read_settings *settings;
    bool is_alone;       /* it is the job's only file */
    bool is_live;        /* a pipe whose rows are handed on as they arrive */
    label_use labels;    /* as the job asks; settled once the file is open */
    slice file_label;    /* the class of all rows under FORMAT_LABELS_BY_NAME; empty for none */
    uint64_t first_line; /* the number of the first line after those that were skipped */
    csv_dialect dialect;
    column_plan columns;
    void *details; /* the format's own, in the pool */

    /* Set by an `open` that fails: settings under which the file might be read. See propose. */
    read_settings *proposal;
    buffer label_choices; /* or options of which each might do, such as "--label a or --label b" */

    ARRAY(source_note) notes; /* see note_source */
} source;

/* How far a source has been read. Only the thread that is taking a batch touches it. A format with
 * handles of its own keeps them in a stream that wraps this one, and so is closed with it. */
typedef struct cursor {
    stream *stream;       /* `open` may replace it with one that wraps it */
    uint64_t position;    /* the next line or row */
    buffer carried;       /* bytes that were read, and belong to no batch yet */
    bool added_line_feed; /* after a CR that was the last to arrive */
    uint64_t done, total; /* the progress, for a format that does not read the file in order */
} cursor;

enum {
    FORMAT_HAS_COLUMNS = 1,
    FORMAT_HAS_VECTORS = 2,
    FORMAT_HAS_COUNTS = 4,     /* and no documents; `open` leaves the whole file in the cursor */
    FORMAT_LABELS_BY_NAME = 8, /* the file's name is the class of all its rows */
    FORMAT_SEEKS = 16, /* its stream has a descriptor and a size, even if it came from a pipe */
    FORMAT_COUNTS_ROWS = 32 /* messages give a row's number, not a line */
};

typedef struct format {
    const char *name, *extensions;
    unsigned traits;

    /* Completes the source, with its column plan if it has columns. `scratch` lends its memory. */
    bool (*open)(task *t, source *s, cursor *at, batch *scratch);

    /* Fills the batch; or leaves its `parse` NULL at the end. NULL if there are no rows at all. */
    bool (*next)(task *t, const source *s, cursor *at, batch *out);

    const struct text_syntax *syntax; /* for open_text and next_text */
    const char *magic; /* optional: first bytes that identify the format, whatever the name */
} format;

extern const format csv_format, tsv_format, json_format, jsonl_format, parquet_format, xlsx_format,
    fasttext_format, lines_format, svmlight_format, reuters_format, folders_format, counts_format;

/* For `open`: notes something about how the file is read. It counts only if `open` succeeds. */
bool note_source(task *t, source *s, note_kind kind, uint64_t count, const char *place, ...)
    PRINTF_LIKE(5);

/* Returns the source's proposal, at first a copy of its settings, to be changed; or NULL if memory
 * ran out. Call it after setting the error. It is tried before the user is told of it. */
read_settings *propose(task *t, source *s);

/* The format that --format names: NULL for a NULL name, and a usage error for an unknown one. */
bool format_named(task *t, const char *name, const format **found);

/* The format that a file's extension stands for, or NULL. */
const format *format_from_name(slice file_name);

/* The format whose magic bytes `head` starts with, or NULL. */
const format *format_from_magic(slice head);

/* Refuses an option that names columns, if the format has none. */
bool check_column_options(task *t, const char *file, const format *f, const read_settings *settings,
                          label_use labels);
