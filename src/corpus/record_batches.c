#include "corpus/record_batches.h"

/* For a partition: what all threads may hold together, and what is worth taking its lock for. */
enum { ALL_BATCHES = 512, LEAST_BATCH = 16 };

bool batches_begin(task *t, record_batches *b, count_table *table, size_t width, size_t records)
{
    size_t share = MIN(ALL_BATCHES / t->job->threads, MOST_RECORDS_AT_ONCE - 1);
    b->table = table;
    b->width = width;
    b->capacity = MAX(MIN(records / PARTITIONS, share), LEAST_BATCH) | 1; /* odd suits the cache */
    return array_reserve(t, &b->cells,
                         (PARTITIONS * b->capacity + RECORDS_AHEAD) * record_size(width));
}

bool batches_send_one(task *t, record_batches *b, size_t partition)
{
    size_t count = b->sizes[partition];
    b->sizes[partition] = 0;
    return count_table_add(t, b->table, partition, b->width, batches_next(b, b->width, partition),
                           count);
}

bool batches_send_all(task *t, record_batches *b)
{
    for (size_t partition = 0; partition < PARTITIONS; partition++)
        if (b->sizes[partition] && !batches_send_one(t, b, partition))
            return false;
    return true;
}
