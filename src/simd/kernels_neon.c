/* The operations of kernels_vector.h on AArch64, where a block is two registers. */
#include "simd/kernels.h"

#ifdef __AARCH64EL__

#include <arm_neon.h>

#define VECTOR /* no attribute is needed: every AArch64 processor has NEON */
#define LEVEL SIMD_BASELINE
typedef struct block {
    uint8x16_t front, back;
} block;
typedef uint32x4_t positions;

#include "simd/kernels_vector.h"

static inline block load(const void *at)
{
    return (block){vld1q_u8(at), vld1q_u8((const uint8_t *)at + BLOCK / 2)};
}

static inline void store(void *at, block bytes)
{
    vst1q_u8(at, bytes.front);
    vst1q_u8((uint8_t *)at + BLOCK / 2, bytes.back);
}

static inline block broadcast(char c)
{
    return (block){vdupq_n_u8((uint8_t)c), vdupq_n_u8((uint8_t)c)};
}

static inline block bit_or(block a, block b)
{
    return (block){vorrq_u8(a.front, b.front), vorrq_u8(a.back, b.back)};
}

static inline block bit_and(block a, block b)
{
    return (block){vandq_u8(a.front, b.front), vandq_u8(a.back, b.back)};
}

static inline block bit_and_not(block a, block b)
{
    return (block){vbicq_u8(a.front, b.front), vbicq_u8(a.back, b.back)};
}

static inline block equals(block bytes, char c)
{
    block wanted = broadcast(c);
    return (block){vceqq_u8(bytes.front, wanted.front), vceqq_u8(bytes.back, wanted.back)};
}

/* Bytes below the range wrap round to above it, so that one comparison tests it. */
static inline block in_range(block bytes, uint8_t first, uint8_t last)
{
    uint8x16_t bottom = vdupq_n_u8(first);
    uint8x16_t width = vdupq_n_u8((uint8_t)(last - first));
    return (block){vcleq_u8(vsubq_u8(bytes.front, bottom), width),
                   vcleq_u8(vsubq_u8(bytes.back, bottom), width)};
}

static inline uint8x16_t classify_half(uint8x16_t bytes, const uint8_t *high, const uint8_t *low)
{
    return vandq_u8(vqtbl1q_u8(vld1q_u8(high), vshrq_n_u8(bytes, 4)),
                    vqtbl1q_u8(vld1q_u8(low), vandq_u8(bytes, vdupq_n_u8(15))));
}

static inline block classify(block bytes, const uint8_t high[16], const uint8_t low[16])
{
    return (block){classify_half(bytes.front, high, low), classify_half(bytes.back, high, low)};
}

/* A matching byte is 255, which is -1 modulo 256. */
static inline size_t count_matches(block matches)
{
    return (uint8_t)-vaddvq_u8(vaddq_u8(matches.front, matches.back));
}

/* NEON has no movemask. So each byte in a group of eight keeps a different bit, and three pairwise
 * additions join the bits. */
static inline uint32_t to_bitmask(block matches)
{
    uint8x16_t bits = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
    uint8x16_t sums = vpaddq_u8(vandq_u8(matches.front, bits), vandq_u8(matches.back, bits));
    sums = vpaddq_u8(sums, sums);
    return vgetq_lane_u32(vreinterpretq_u32_u8(vpaddq_u8(sums, sums)), 0);
}

static inline uint32_t keep_low_bits(uint32_t mask, uint32_t count)
{
    return mask & (uint32_t)((UINT64_C(1) << count) - 1);
}

/* Testing for an all-ASCII block, the usual case, is cheaper than making the mask. */
static inline uint32_t non_ascii_mask(block bytes)
{
    uint8x16_t joined = vorrq_u8(bytes.front, bytes.back);
    uint64_t largest = vgetq_lane_u64(vreinterpretq_u64_u8(vpmaxq_u8(joined, joined)), 0);
    return largest & 0x8080808080808080 ? to_bitmask(in_range(bytes, 128, 255)) : 0;
}

static inline block capitals_of_words(const uint8_t *marks, uint32_t first_edge,
                                      const uint32_t *edges, uint32_t count)
{
    return capitals_one_by_one(marks, first_edge, edges, count);
}

static inline positions positions_from(uint32_t offset)
{
    return vdupq_n_u32(offset);
}

static inline uint32_t *write_positions(uint32_t *out, uint32_t mask, positions *start)
{
    uint32_t counts = vget_lane_u32(vreinterpret_u32_u8(vcnt_u8(vcreate_u8(mask))), 0);
    for (int shift = 0; shift < BLOCK; shift += 8) {
        uint16x8_t offsets = vmovl_u8(vcreate_u8(bit_positions[mask >> shift & 255]));
        vst1q_u32(out, vaddw_u16(*start, vget_low_u16(offsets)));
        vst1q_u32(out + 4, vaddw_high_u16(*start, offsets));
        *start = vaddq_u32(*start, vdupq_n_u32(8));
        out += counts >> shift & 255;
    }
    return out;
}

static inline size_t split_block(const uint32_t *ids, uint32_t limit, uint32_t *below,
                                 uint32_t *above)
{
    return split_ids(ids, BLOCK / sizeof *ids, limit, below, above);
}

#endif
