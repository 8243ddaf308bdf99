/* The index at the end of a Parquet file: its schema, where its row groups lie, and its writer's
 * notes. */
#pragma once

#include "read/formats/parquet/thrift.h"
#include "read/source/stream.h"

typedef struct footer {
    buffer bytes;
    thrift_value schema, row_groups, notes; /* lists within the bytes */
    uint64_t rows;
    uint64_t start; /* the pages lie before it */

    /* The most rows, items of one column's lists, and bytes in a page that a file of this size may
     * claim. Runs and compression would let a few bytes stand for any amount of work. */
    uint64_t most;
} footer;

enum { PARQUET_MAGIC_SIZE = 4 };

/* The ids of a row group's fields. */
enum { GROUP_CHUNKS = 1, GROUP_ROWS = 3 };

bool footer_read(task *t, const stream *file, footer *f);

/* The writer's note with this key; empty if there is none. */
slice footer_note(const footer *f, const char *key);

/* Both fail. `what` is the plural of something that the file claims more than `most` of. */
bool refuse_damaged_footer(task *t, const char *file);
bool refuse_claim(task *t, const char *file, const char *what);
