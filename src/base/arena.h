/* Millions of small pieces of a pool's memory, which are reused once they are given back. */
#pragma once

#include "base/task.h"

enum { ARENA_BLOCK = 1 << 18, ARENA_CLASSES = 128 };

/* For one thread. All zeros is an empty one. */
typedef struct arena {
    pool *owner; /* if NULL, the pool of the task that takes a piece */
    char *next;
    size_t left, taken;
    void *unused[ARENA_CLASSES]; /* a linked list for each size */
} arena;

/* Not zeroed, and aligned to 8 bytes. */
void *arena_take(task *t, arena *a, size_t bytes);

/* `bytes` is what was asked for. Accepts NULL. */
void arena_give_back(arena *a, void *piece, size_t bytes);
