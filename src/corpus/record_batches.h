/* One thread's records on their way to a count table, in a batch for each partition. */
#pragma once

#include "corpus/count_table.h"
#include "simd/dispatch.h"

/* A processor does not foresee writes to so many places by itself. */
enum { RECORDS_AHEAD = 4 };

typedef struct record_batches {
    count_table *table;
    size_t width, capacity; /* of a record, and of a batch */
    id_array cells;
    uint32_t sizes[PARTITIONS];
} record_batches;

/* Prepares empty batches for up to about `records` records. */
bool batches_begin(task *t, record_batches *b, count_table *table, size_t width, size_t records);

bool batches_send_one(task *t, record_batches *b, size_t partition);
bool batches_send_all(task *t, record_batches *b);

/* The place for a partition's next record. Fill it, and then call batches_added. */
ALWAYS_INLINE uint32_t *batches_next(record_batches *b, size_t width, size_t partition)
{
    size_t place = partition * b->capacity + b->sizes[partition];
    uint32_t *record = b->cells.items + place * record_size(width);
    __builtin_prefetch(record + RECORDS_AHEAD * record_size(width), 1);
    return record;
}

ALWAYS_INLINE bool batches_added(task *t, record_batches *b, size_t partition)
{
    return ++b->sizes[partition] < b->capacity || batches_send_one(t, b, partition);
}
