/* Seeded random numbers (Steele, Lea and Flood's SplitMix64), and hashing. */
#pragma once

#include "base/bytes.h"

typedef struct random_stream {
    uint64_t state;
} random_stream;

static inline uint64_t random_next(random_stream *r)
{
    uint64_t z = r->state += 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31);
}

/* Maps random bits to [0, 1). */
static inline double unit_interval(uint64_t bits)
{
    return (double)(bits >> 11) * 0x1p-53;
}

/* Returns a number below `bound`. For bounds up to 2^32 the bias is below 2^-32. */
static inline uint64_t random_below(random_stream *r, uint64_t bound)
{
    return random_next(r) % bound;
}

/* Derives an independent stream for each `index`, so that draws do not depend on threads. */
static inline random_stream random_branch(random_stream r, uint64_t index)
{
    r.state = random_next(&r) ^ index;
    return (random_stream){random_next(&r)};
}

void shuffle_ids(random_stream *r, uint32_t *ids, size_t count);

/* XXH3, 64 bits. Stored files depend on its values. */
uint64_t hash_bytes(slice s, uint64_t seed);
