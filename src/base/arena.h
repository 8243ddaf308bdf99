/* An allocator for millions of small objects. It cuts them from large blocks of a pool, and reuses
 * those that are given back. The blocks are freed only with the pool. */
#pragma once

#include "base/task.h"

enum { ARENA_BLOCK = 1 << 18, ARENA_CLASSES = 128 };

/* Not thread-safe. All zeros is an empty arena. */
typedef struct arena {
    pool *owner; /* the pool of the blocks; NULL for that of the allocating task */
    char *next;
    size_t left, taken;
    void *free_lists[ARENA_CLASSES]; /* one for each size class */
} arena;

/* The memory is aligned to 8 bytes, and not zeroed. */
void *arena_alloc(task *t, arena *a, size_t bytes);

/* `bytes` must be the size that arena_alloc was given. `piece` may be NULL. */
void arena_free(arena *a, void *piece, size_t bytes);
