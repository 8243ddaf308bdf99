/* Cuts the input into batches of whole records. Threads take turns to fetch one, each into its own
 * memory, so one reads or decompresses while the others tokenise. Where a batch ends depends on the
 * input alone, except in a live stream, where it also ends with what has arrived. */
#pragma once

#include "base/kernels.h"
#include "read/walk.h"

typedef enum batch_kind { BATCH_NONE, BATCH_RECORDS, BATCH_FILES, BATCH_STORED } batch_kind;

/* A document that is a whole file. */
typedef struct batch_file {
    size_t end;      /* in the batch's bytes */
    bool is_on_disk; /* and still to be read */
} batch_file;

typedef struct batch {
    batch_kind kind;
    uint64_t sequence;
    buffer bytes;

    const source *source;
    const string_list *kept_names;
    slice records;
    uint64_t first_line;

    ARRAY(batch_file) files;
    string_list names, labels;

    const stored_document *stored;
    size_t stored_count;
} batch;

typedef struct count_file {
    const char *name;
    buffer bytes;
} count_file;

/* What was found on the way. */
typedef struct inputs_seen {
    ARRAY(count_file) count_files;
    ARRAY(const format *) formats;
    const source *first_with_columns;
    bool has_text, has_vectors;
} inputs_seen;

typedef struct batcher {
    const termsift_data *data;
    const format *forced;
    label_use labels;
    const kernels *kernels;
    walk walk;
    inputs_seen seen;
    uint64_t sequence;
    size_t next_stored;
    member member; /* taken from the walk, and not yet used up */

    /* The file in hand. */
    const source *source;
    buffer carried; /* the start of a record that the last batch cut off */
    uint64_t line;
    bool added_line_feed; /* after a CR that was the last to arrive */
} batcher;

/* With a watch, pipes are live. */
void batcher_begin(batcher *b, const termsift_data *data, const format *forced, label_use labels,
                   layout *layouts, const watch *pipes);
void batcher_end(batcher *b);

/* BATCH_NONE after the last. */
bool batcher_next(task *t, batcher *b, batch *out);

/* Through the path in hand; the total is 0 if unknown. */
void batcher_progress(const batcher *b, uint64_t *done, uint64_t *total);

void batch_release(batch *b);
