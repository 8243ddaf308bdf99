/* No branch here depends on a term. */
#include "corpus/term_sums.h"

void sum_terms(uint64_t *sums, const uint32_t *terms, size_t count, uint16_t number,
               id_array *summed)
{
    uint32_t *listed = summed->items;
    size_t end = summed->count;
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&sums[terms[i + SUM_AHEAD]], 1);
        uint32_t term = terms[i];
        uint64_t sum = sums[term];
        sums[term] = with_token(sum, number);
        listed[end] = term;
        end += !sum;
    }
    summed->count = end;
}

size_t sum_common_terms(const kernels *k, uint64_t *sums, uint32_t *terms, size_t count,
                        uint16_t number)
{
    enum { AT_ONCE = 512 };
    size_t left = 0;
    for (size_t done = 0; done < count; done += AT_ONCE) {
        uint32_t common[AT_ONCE];
        size_t size = MIN(count - done, AT_ONCE);
        size_t found = k->split_ids(terms + done, size, COMMON_TERMS, common, terms + left);
        left += size - found;
#pragma GCC unroll 4
        for (size_t i = 0; i < found; i++)
            __builtin_prefetch(&sums[common[i]], 1);
#pragma GCC unroll 4
        for (size_t i = 0; i < found; i++)
            sums[common[i]] = with_token(sums[common[i]], number);
    }
    return left;
}
