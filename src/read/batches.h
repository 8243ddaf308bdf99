/* Takes batches from all of a job's input in turn: its paths, its data frames, then its documents.
 * Threads take turns to fetch one, so one reads or decompresses while the others parse. */
#pragma once

#include "read/source/walk.h"

typedef struct count_file {
    const char *name;
    buffer bytes;
} count_file;

/* The kinds of input that have been met. */
typedef struct inputs_seen {
    ARRAY(count_file) count_files;
    ARRAY(const format *) formats;
    const source *first_with_columns;
    const column_plan *own_columns; /* of the first table that is not a sheet of suggest */
    bool has_text, has_vectors;
} inputs_seen;

/* Set the first four fields, and zero the rest. */
typedef struct batcher {
    const input *input;
    const format *forced; /* by --format, or NULL */
    label_use labels;
    walk walk;

    inputs_seen seen;
    uint64_t sequence;
    size_t next_frame, next_stored;
    member member;        /* taken from the walk, and not yet used up */
    const source *source; /* of that member, once it is open */
    cursor cursor;

    /* For advice, if a source fails to open: its stream before decoding, and what was read of it.
     */
    const source *unopened;
    stream *origin;
    buffer record;
} batcher;

/* Fills `out` with the next batch; at the end of the input its `parse` is NULL. */
bool batcher_next(task *t, batcher *b, batch *out);

/* The progress within the current path. The total is 0 if it is unknown. */
void batcher_progress(const batcher *b, uint64_t *done, uint64_t *total);

/* Closes the current file, but not the folder or archive that it is in. */
void batcher_close_file(batcher *b);
