/* Takes batches from all of a job's input in turn: its paths, then the documents in memory. Threads
 * take turns to fetch one, so one reads or decompresses while the others parse. */
#pragma once

#include "read/source/walk.h"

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

/* It starts as zeros but for the first four fields. */
typedef struct batcher {
    const input *input;
    const format *forced; /* by --format, or NULL */
    label_use labels;
    walk walk;

    inputs_seen seen;
    uint64_t sequence;
    size_t next_stored;
    member member;        /* taken from the walk, and not yet used up */
    const source *source; /* of that member, once it is open */
    cursor cursor;
} batcher;

/* Leaves the batch's `parse` NULL after the last. */
bool batcher_next(task *t, batcher *b, batch *out);

/* Through the path in hand; the total is 0 if unknown. */
void batcher_progress(const batcher *b, uint64_t *done, uint64_t *total);

/* Closes the file in hand, but not the walk. */
void batcher_end(batcher *b);
