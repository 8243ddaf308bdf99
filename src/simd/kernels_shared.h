/* Kernels whose source is the same in every set. The including file defines VECTOR, the attribute
 * that says which instructions the compiler may use. */
#pragma once

#include "simd/kernels.h"

VECTOR static inline uint8_t capitals_of_word(const uint8_t *marks, uint32_t start, uint32_t size)
{
    const uint8_t *at = marks + start / 8;
    uint32_t all = ~(~0U << size % 32);
    uint32_t bits =
        ((uint32_t)(at[0] | at[1] << 8 | at[2] << 16) | (uint32_t)at[3] << 24) >> start % 8 & all;
    return size > LONGEST_MARKED_WORD
               ? CAPITALS_MIXED
               : (uint8_t)((bits > 0) + (bits > 1) + ((bits > 1) & (bits != all)));
}

/* Two loops, so that the cache misses of many words overlap. */
VECTOR static size_t find_at_home(const word_slot *slots, unsigned slot_bits, const uint8_t *text,
                                  const uint32_t *edges, size_t count, uint32_t *ids,
                                  uint32_t *others)
{
    word_slot keys[MOST_WORDS_AT_HOME];
    const word_slot *homes[MOST_WORDS_AT_HOME];
    for (size_t i = 0; i < count; i++) {
        size_t size = edges[2 * i + 1] - edges[2 * i];
        word_slot key = size <= KEY_SIZE ? key_of_short_word(text + edges[2 * i], size)
                                         : (word_slot){.tail = TAIL_IN_NO_SLOT};
        keys[i].head = key.head;
        keys[i].tail = key.tail;
        homes[i] = &slots[home_of_key(key, slot_bits)];
        __builtin_prefetch(homes[i]);
    }
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        ids[i] = homes[i]->id;
        others[listed] = (uint32_t)i;
        listed += !same_key(homes[i], &keys[i]);
    }
    return listed;
}

VECTOR static size_t split_ids(const uint32_t *ids, size_t count, uint32_t limit, uint32_t *below,
                               uint32_t *above)
{
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t id = ids[i];
        below[found] = above[i - found] = id;
        found += id < limit;
    }
    return found;
}

VECTOR static void count_distances(const uint64_t *some, size_t some_count, const uint64_t *others,
                                   size_t other_count, size_t words, uint64_t *restrict histogram)
{
    size_t stride = words + 1;
    const uint64_t *others_end = others + other_count * stride;
    for (const uint64_t *u = some; u < some + some_count * stride; u += stride) {
        const uint64_t *v = others;
        for (; words == 1 && others_end - v >= 2 * (ptrdiff_t)HISTOGRAM_COPIES;
             v += 2 * (size_t)HISTOGRAM_COPIES)
            for (size_t i = 0; i < HISTOGRAM_COPIES; i++)
                histogram[HISTOGRAM_COPIES * (size_t)__builtin_popcountll(u[1] ^ v[2 * i + 1]) +
                          i] += u[0] * v[2 * i];
        for (; words == 1 && v < others_end; v += 2)
            histogram[HISTOGRAM_COPIES * (size_t)__builtin_popcountll(u[1] ^ v[1])] += u[0] * v[0];
        for (; v < others_end; v += stride) {
            size_t distance = 0;
            for (size_t w = 1; w <= words; w++)
                distance += (size_t)__builtin_popcountll(u[w] ^ v[w]);
            histogram[HISTOGRAM_COPIES * distance] += u[0] * v[0];
        }
    }
}
