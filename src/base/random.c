#include "base/random.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

_Static_assert(XXH_VERSION_NUMBER >= 800, "XXH3's values, which files store, are final from 0.8");

uint64_t hash_bytes(slice s, uint64_t seed)
{
    return XXH3_64bits_withSeed(s.data, s.size, seed);
}

void shuffle_ids(random_stream *r, uint32_t *ids, size_t count)
{
    for (; count > 1; count--) {
        size_t other = random_below(r, count);
        uint32_t moved = ids[other];
        ids[other] = ids[count - 1];
        ids[count - 1] = moved;
    }
}
