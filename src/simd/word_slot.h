/* A slot of the hash table in text/vocabulary.c, as far as the kernels must know it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* A word of up to KEY_SIZE bytes is its own key, padded with zeros. */
typedef struct word_slot {
    uint64_t head;
    uint32_t tail; /* both 0 in an empty slot */
    uint32_t id;
} word_slot;

enum { KEY_SIZE = 12 };

/* Tails that mark the other kinds of key. No word in UTF-8 has these bytes. */
#define TAIL_LONG 0xFFFFFFFFU
#define TAIL_SPACED 0xFEFFFFFFU
#define TAIL_GLUED 0xFDFFFFFFU
#define TAIL_IN_NO_SLOT 0xFCFFFFFFU

#define HEAD_FACTOR 0x9E3779B97F4A7C15U
#define TAIL_FACTOR 0xC2B2AE3D27D4EB4FU

static inline size_t home_of_key(word_slot key, unsigned slot_bits)
{
    return (key.head * HEAD_FACTOR + key.tail * TAIL_FACTOR) >> (64 - slot_bits);
}

static inline bool same_key(const word_slot *a, const word_slot *b)
{
    return !((a->head ^ b->head) | (a->tail ^ b->tail));
}

/* Reads KEY_SIZE bytes at `word`, whatever its size. */
static inline word_slot key_of_short_word(const void *word, size_t size)
{
    static const uint8_t masks[2 * KEY_SIZE] = {255, 255, 255, 255, 255, 255,
                                                255, 255, 255, 255, 255, 255};
    uint64_t head[2];
    uint32_t tail[2];
    memcpy(&head[0], word, 8);
    memcpy(&tail[0], (const char *)word + 8, 4);
    memcpy(&head[1], masks + KEY_SIZE - size, 8);
    memcpy(&tail[1], masks + KEY_SIZE - size + 8, 4);
    return (word_slot){.head = head[0] & head[1], .tail = tail[0] & tail[1]};
}
