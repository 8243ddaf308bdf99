/* Stores bytes that are appended and later read back: in memory up to 2 MiB, then in a file. */
#pragma once

#include "base/bytes.h"

/* All zeros is an empty spool. Call spool_close when done, even after a failure. */
typedef struct spool {
    buffer in_memory;
    uint64_t on_disk;
    bool has_file;
    int descriptor;
    buffer path;
} spool;

static inline uint64_t spool_size(const spool *s)
{
    return s->on_disk + s->in_memory.count;
}

bool spool_append(task *t, spool *s, slice bytes);

/* Moves the bytes to the file now, however few they are. */
bool spool_use_file(task *t, spool *s);

/* Replaces the contents of `out` with a range of the bytes. Threads may read at once. */
bool spool_read(task *t, const spool *s, uint64_t offset, size_t size, buffer *out);
void spool_close(spool *s);
