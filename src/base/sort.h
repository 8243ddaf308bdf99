/* A stable sort by 64-bit keys, in linear time. */
#pragma once

#include "base/bytes.h"

typedef struct keyed {
    uint64_t key, value;
} keyed;

typedef ARRAY(keyed) keyed_array;

/* Sorts by rising key. `scratch` must hold `count` items. */
void sort_keyed(keyed *items, keyed *scratch, size_t count);

/* The same, but it grows the array's capacity to twice its count, for the scratch space. */
bool keyed_array_sort(task *t, keyed_array *array);

/* For qsort on doubles, none of which is NaN. */
static inline int compare_reals(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The same for ids. */
static inline int compare_ids(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

static inline double real_of_key(uint64_t key)
{
    uint64_t bits = key >> 63 ? key ^ 1ULL << 63 : ~key;
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* Returns a key that sorts as the number does. real_of_key is the inverse. */
static inline uint64_t key_of_real(double number)
{
    uint64_t bits;
    number += 0.0; /* -0 becomes 0 */
    memcpy(&bits, &number, sizeof bits);
    return bits >> 63 ? ~bits : bits | 1ULL << 63;
}
