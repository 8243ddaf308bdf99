#include "base/arena.h"

#include <string.h>

enum { WORD = 8, EXACT_WORDS = 64, LARGEST_BLOCK = 8 << 20 };

/* Rounds the size up: to words if it is small, else to a power of two. */
static size_t class_of(size_t *bytes)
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

void *arena_take(task *t, arena *a, size_t bytes)
{
    void **unused = &a->unused[class_of(&bytes)];
    void *piece = *unused;
    if (piece) {
        memcpy(unused, piece, sizeof *unused);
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

void arena_give_back(arena *a, void *piece, size_t bytes)
{
    if (!piece)
        return;
    void **unused = &a->unused[class_of(&bytes)];
    memcpy(piece, unused, sizeof *unused);
    *unused = piece;
}
