/* A piece of the input that any one thread can turn into documents. */
#pragma once

#include "read/data.h"

/* A batch and the tokenizer's tables share the second cache. */
enum { BATCH_SIZE = 128 << 10 };

typedef struct parser parser;

/* A document that is a whole file. */
typedef struct batch_file {
    size_t end;      /* in the batch's bytes */
    bool is_on_disk; /* and still to be read */
} batch_file;

/* Each thread has one, and uses its memory again. The fields after `count` are for `parse` alone.
 */
typedef struct batch {
    bool (*parse)(parser *p, const struct batch *b); /* NULL: there are no more rows */
    uint64_t sequence;
    const struct source *source; /* NULL for whole files, and for documents in memory */
    const string_list *kept_names;
    uint64_t first, count; /* which rows: by line, by number, or as the format chooses */

    buffer bytes;
    slice records; /* within the bytes */
    ARRAY(batch_file) files;
    string_list names, labels; /* of the files */
    const stored_document *stored;
} batch;
