/* Bytes that are appended and later read back. Past a few megabytes they go to a temporary file. */
#pragma once

#include "base/bytes.h"

/* It starts as zeros. spool_close is due. */
typedef struct spool {
    buffer latest;
    uint64_t on_disk;
    bool has_file;
    int descriptor;
    buffer path;
} spool;

static inline uint64_t spool_size(const spool *s)
{
    return s->on_disk + s->latest.count;
}

bool spool_append(task *t, spool *s, slice bytes);

/* Replaces the contents of `out`. */
bool spool_read(task *t, const spool *s, uint64_t offset, size_t size, buffer *out);
void spool_close(spool *s);
