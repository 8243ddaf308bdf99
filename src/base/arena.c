#include "base/arena.h"

#include <string.h>

enum { WORD = 8, EXACT_WORDS = 64, LARGEST_BLOCK = 8 << 20 };

/* Also rounds the size up: to whole words if it is small, else to a power of two. */
static size_t size_class(size_t *bytes)
{
    size_t words = MAX((*bytes + WORD - 1) / WORD, 1);
    if (words <= EXACT_WORDS) {
        *bytes = words * WORD;
        return words;
    }
    size_t bits = 64 - (size_t)__builtin_clzll(words - 1);
    *bytes = (size_t)WORD << bits;
    return EXACT_WORDS + bits;
}

void *arena_alloc(task *t, arena *a, size_t bytes)
{
    void **free_list = &a->free_lists[size_class(&bytes)];
    void *piece = *free_list;
    if (piece) {
        memcpy(free_list, piece, sizeof *free_list);
        return piece;
    }
    if (bytes > a->left) {
        size_t block = MAX(MAX(bytes, ARENA_BLOCK), MIN(a->taken / 4, LARGEST_BLOCK));
        a->next = allocate(t, block, 1);
        a->left = a->next ? block : 0;
        a->taken += a->left;
        if (!a->next)
            return NULL;
        if (a->owner)
            pool_adopt(a->owner, a->next);
    }
    a->left -= bytes;
    a->next += bytes;
    return a->next - bytes;
}

void arena_free(arena *a, void *piece, size_t bytes)
{
    if (!piece)
        return;
    void **free_list = &a->free_lists[size_class(&bytes)];
    memcpy(piece, free_list, sizeof *free_list);
    *free_list = piece;
}
