/* The operations of kernels_vector.h on x86-64, where a block is one register. */
#include "simd/kernels.h"

#ifdef __x86_64__

#include <immintrin.h>

#define VECTOR __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define LEVEL SIMD_AVX2
typedef __m256i block;
typedef __m256i positions;

#include "simd/kernels_vector.h"

VECTOR static inline block load(const void *at)
{
    return _mm256_loadu_si256(at);
}

VECTOR static inline void store(void *at, block bytes)
{
    _mm256_storeu_si256(at, bytes);
}

VECTOR static inline block broadcast(char c)
{
    return _mm256_set1_epi8(c);
}

VECTOR static inline block bit_or(block a, block b)
{
    return _mm256_or_si256(a, b);
}

VECTOR static inline block bit_and(block a, block b)
{
    return _mm256_and_si256(a, b);
}

VECTOR static inline block bit_and_not(block a, block b)
{
    return _mm256_andnot_si256(b, a);
}

VECTOR static inline block equals(block bytes, char c)
{
    return _mm256_cmpeq_epi8(bytes, broadcast(c));
}

/* Shifts the range to the bottom of the signed bytes, so that one comparison tests it. */
VECTOR static inline block in_range(block bytes, uint8_t first, uint8_t last)
{
    block shifted = _mm256_add_epi8(bytes, broadcast((char)(128 - first)));
    return _mm256_cmpgt_epi8(broadcast((char)(-127 + last - first)), shifted);
}

VECTOR static inline block look_up(const uint8_t table[16], block indices)
{
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)table)),
                               bit_and(indices, broadcast(15)));
}

VECTOR static inline block classify(block bytes, const uint8_t high[16], const uint8_t low[16])
{
    return bit_and(look_up(high, _mm256_srli_epi16(bytes, 4)), look_up(low, bytes));
}

VECTOR static inline size_t count_matches(block matches)
{
    return (size_t)_mm_popcnt_u32(to_bitmask(matches));
}

VECTOR static inline uint32_t to_bitmask(block matches)
{
    return non_ascii_mask(matches);
}

VECTOR static inline uint32_t keep_low_bits(uint32_t mask, uint32_t count)
{
    return _bzhi_u32(mask, count);
}

VECTOR static inline uint32_t non_ascii_mask(block bytes)
{
    return (uint32_t)_mm256_movemask_epi8(bytes);
}

/* Eight words, as 32-bit lanes in the order 0 1 4 5 2 3 6 7. One register holds their marks, so the
 * result is wrong for any that ends more than NEAR bytes after the first one starts. */
enum { NEAR = 8 * BLOCK - 8 };

VECTOR static inline __m256i capitals_of_eight(const uint8_t *marks, uint32_t first_edge,
                                               const uint32_t *edges)
{
    __m256 front = _mm256_loadu_ps((const void *)edges);
    __m256 back = _mm256_loadu_ps((const void *)(edges + 8));
    __m256i starts = _mm256_castps_si256(_mm256_shuffle_ps(front, back, 0x88));
    __m256i sizes =
        _mm256_sub_epi32(_mm256_castps_si256(_mm256_shuffle_ps(front, back, 0xDD)), starts);
    __m256i one = _mm256_set1_epi32(1);
    __m256i all = _mm256_sub_epi32(_mm256_sllv_epi32(one, sizes), one);
    size_t first_byte = (edges[0] - first_edge) / 8;
    starts = _mm256_sub_epi32(starts, _mm256_set1_epi32((int)(first_edge + 8 * first_byte)));
    __m256i near = load(marks + first_byte);
    __m256i cell = _mm256_srli_epi32(starts, 5);
    __m256i shift = bit_and(starts, _mm256_set1_epi32(31));
    __m256i low = _mm256_srlv_epi32(_mm256_permutevar8x32_epi32(near, cell), shift);
    __m256i high = _mm256_sllv_epi32(_mm256_permutevar8x32_epi32(near, _mm256_add_epi32(cell, one)),
                                     _mm256_sub_epi32(_mm256_set1_epi32(32), shift));
    __m256i bits = bit_and(all, bit_or(low, high));
    __m256i is_mixed =
        bit_or(bit_and_not(_mm256_cmpgt_epi32(bits, one), _mm256_cmpeq_epi32(bits, all)),
               _mm256_cmpgt_epi32(sizes, _mm256_set1_epi32(LONGEST_MARKED_WORD)));
    return bit_or(_mm256_min_epu32(bits, _mm256_set1_epi32(CAPITALS_ALL)),
                  bit_and(is_mixed, _mm256_set1_epi32(CAPITALS_MIXED)));
}

VECTOR static inline block capitals_of_words(const uint8_t *marks, uint32_t first_edge,
                                             const uint32_t *edges, uint32_t count)
{
    __m256i lanes[4] = {0};
    for (size_t i = 0; 8 * i < count; i++) {
        const uint32_t *eight = edges + 16 * i;
        if (eight[count - 8 * i < 8 ? 2 * (count - 8 * i) - 1 : 15] - eight[0] > NEAR)
            return capitals_one_by_one(marks, first_edge, edges, count);
        lanes[i] = capitals_of_eight(marks, first_edge, eight);
    }
    /* Packing keeps each half of a register to itself; the two steps after it put the bytes in
     * order. */
    block bytes = _mm256_packus_epi16(_mm256_packus_epi32(lanes[0], lanes[1]),
                                      _mm256_packus_epi32(lanes[2], lanes[3]));
    bytes = _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    return _mm256_shufflehi_epi16(_mm256_shufflelo_epi16(bytes, 0xD8), 0xD8);
}

VECTOR static inline positions positions_from(uint32_t offset)
{
    return _mm256_set1_epi32((int)offset);
}

VECTOR static inline uint32_t *write_positions(uint32_t *out, uint32_t mask, positions *start)
{
    __m256i offsets[BLOCK / 8];
    for (int i = 0; i < BLOCK / 8; i++)
        offsets[i] = _mm256_cvtepu8_epi32(
            _mm_loadl_epi64((const void *)&bit_positions[mask >> 8 * i & 255]));
    for (int i = 0; i < BLOCK / 8; i++) {
        store(out + _mm_popcnt_u32(mask & ((1U << 8 * i) - 1)),
              _mm256_add_epi32(*start, offsets[i]));
        *start = _mm256_add_epi32(*start, _mm256_set1_epi32(8));
    }
    return out + _mm_popcnt_u32(mask);
}

VECTOR static inline block chosen_lanes(block lanes, uint32_t mask)
{
    return _mm256_permutevar8x32_epi32(
        lanes, _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)&bit_positions[mask])));
}

VECTOR static inline size_t split_block(const uint32_t *ids, uint32_t limit, uint32_t *below,
                                        uint32_t *above)
{
    block own = load(ids);
    block is_high = _mm256_cmpeq_epi32(_mm256_max_epu32(own, _mm256_set1_epi32((int)limit)), own);
    uint32_t high = (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(is_high));
    store(below, chosen_lanes(own, high ^ 255));
    store(above, chosen_lanes(own, high));
    return (size_t)_mm_popcnt_u32(high ^ 255);
}

#include "simd/kernels_avx512.h"

#endif
