/* Sums the documents and tokens of terms, in an array by term. A term's sums are one number, so
 * that a token takes few instructions. From the top down it has the number of the latest document
 * with the term, counted from 1; the tokens; and the documents. */
#pragma once

#include "corpus/counts.h"
#include "simd/kernels.h"

enum { SUM_NUMBER_SHIFT = 48, SUM_TOKENS_SHIFT = 16 };

/* Sums are emptied after so many documents, and before they have 2^32 tokens. */
enum { MOST_SUMMED_DOCUMENTS = UINT16_MAX };

static inline uint64_t with_token(uint64_t sum, uint16_t number)
{
    uint64_t stamp = (uint64_t)number << SUM_NUMBER_SHIFT;
    uint64_t counts_so_far = sum & ((1ULL << SUM_NUMBER_SHIFT) - 1);
    return counts_so_far + (stamp + (1 << SUM_TOKENS_SHIFT)) + (sum < stamp);
}

static inline term_count count_of_sum(uint32_t term, uint64_t sum)
{
    return (term_count){term, (uint16_t)sum, (uint32_t)(sum >> SUM_TOKENS_SHIFT)};
}

/* Adds a document's terms, and lists those that are new in `summed`, which has room for one more.
 * SUM_AHEAD ids after the terms are read. */
enum { SUM_AHEAD = 16 };
void sum_terms(uint64_t *sums, const uint32_t *terms, size_t count, uint16_t number,
               id_array *summed);

/* Ids go by order of arrival, so these take most of any text. */
enum { COMMON_TERMS = 32 << 10 };

/* Adds the common terms to `sums`. Moves the other terms to the front, and returns their number. */
size_t sum_common_terms(const kernels *k, uint64_t *sums, uint32_t *terms, size_t count,
                        uint16_t number);
