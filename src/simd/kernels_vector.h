/* The vector kernels, written once over blocks of 32 bytes. A processor's file first defines the
 * attribute VECTOR and the types `block` and `positions`, then includes this, and then defines the
 * operations that are declared here. */
#pragma once

#include "simd/kernels_shared.h"

#include <string.h>

enum { BLOCK = 32 };

VECTOR static inline block load(const void *at);
VECTOR static inline void store(void *at, block bytes);
VECTOR static inline block broadcast(char c);
VECTOR static inline block bit_or(block a, block b);
VECTOR static inline block bit_and(block a, block b);
VECTOR static inline block bit_and_not(block a, block b);

/* Comparisons give 255 for each byte that matches, and 0 for the rest. */
VECTOR static inline block equals(block bytes, char c);
VECTOR static inline block in_range(block bytes, uint8_t first, uint8_t last);

/* For each byte, the bits that both tables have: `high` for its high four bits, `low` for the rest.
 */
VECTOR static inline block classify(block bytes, const uint8_t high[16], const uint8_t low[16]);

VECTOR static inline size_t count_matches(block matches);
VECTOR static inline uint32_t to_bitmask(block matches);
VECTOR static inline uint32_t keep_low_bits(uint32_t mask, uint32_t count);

/* A bit for each byte above 127. It is fastest when there is no such byte. */
VECTOR static inline uint32_t non_ascii_mask(block bytes);

VECTOR static inline positions positions_from(uint32_t offset);

/* Writes `*start` plus the index of each set bit, and advances `*start` by a block. Returns the end
 * of those numbers, and may overwrite up to 8 more. */
VECTOR static inline uint32_t *write_positions(uint32_t *out, uint32_t mask, positions *start);

/* capitals_of_word for the first `count` of a block of words, and anything for the rest. */
VECTOR static inline block capitals_of_words(const uint8_t *marks, uint32_t first_edge,
                                             const uint32_t *edges, uint32_t count);

/* split_ids for the ids of one block. It may overwrite a block of `below` and of `above`. */
VECTOR static inline size_t split_block(const uint32_t *ids, uint32_t limit, uint32_t *below,
                                        uint32_t *above);

/* For each byte value, the positions of its set bits, a byte each. */
#define BIT(m, i) ((uint64_t)((m) >> (i)&1) * (i) << 8 * __builtin_popcount((m) & ((1 << (i)) - 1)))
#define BITS(m) (BIT(m, 1) | BIT(m, 2) | BIT(m, 3) | BIT(m, 4) | BIT(m, 5) | BIT(m, 6) | BIT(m, 7))
#define BITS4(m) BITS(m), BITS((m) + 1), BITS((m) + 2), BITS((m) + 3)
#define BITS16(m) BITS4(m), BITS4((m) + 4), BITS4((m) + 8), BITS4((m) + 12)
#define BITS64(m) BITS16(m), BITS16((m) + 16), BITS16((m) + 32), BITS16((m) + 48)
static const uint64_t bit_positions[256] = {BITS64(0), BITS64(64), BITS64(128), BITS64(192)};

static inline uint32_t at_most_a_block(size_t count)
{
    return count < BLOCK ? (uint32_t)count : BLOCK;
}

static inline size_t first_bit(uint32_t mask)
{
    return (unsigned)__builtin_ctz(mask);
}

VECTOR static size_t count_line_ends(const char *text, size_t size)
{
    size_t count = 0;
    size_t i = 0;
    for (; i + BLOCK + 1 <= size; i += BLOCK) {
        block bytes = load(text + i);
        block lone_cr = bit_and_not(equals(bytes, '\r'), equals(load(text + i + 1), '\n'));
        count += count_matches(bit_or(equals(bytes, '\n'), lone_cr));
    }
    return count + scalar_kernels.count_line_ends(text + i, size - i);
}

VECTOR static const char *find_line_end_or(const char *text, const char *end, char stop)
{
    for (; end - text >= BLOCK; text += BLOCK) {
        block bytes = load(text);
        block line_end = bit_or(equals(bytes, '\n'), equals(bytes, '\r'));
        uint32_t found = non_ascii_mask(bit_or(line_end, equals(bytes, stop)));
        if (found)
            return text + first_bit(found);
    }
    return scalar_kernels.find_line_end_or(text, end, stop);
}

/* Returns a mask of the bytes that are not ASCII. */
VECTOR static inline uint32_t fold_block(const uint8_t *text, uint8_t *out)
{
    block bytes = load(text);
    block lower = bit_or(bytes, broadcast(0x20));
    block alphanumeric = bit_or(in_range(lower, 'a', 'z'), in_range(bytes, '0', '9'));
    store(out, bit_and(lower, bit_or(alphanumeric, equals(bytes, '\''))));
    return non_ascii_mask(bytes);
}

VECTOR static size_t fold_ascii(const uint8_t *text, size_t size, uint8_t *out)
{
    uint32_t high;
    if (size < BLOCK) {
        uint8_t padded[BLOCK] = {0};
        memcpy(padded, text, size);
        high = fold_block(padded, out);
        return high ? first_bit(high) : size;
    }
    size_t last = size - BLOCK;
    for (size_t i = 0; i < last; i += BLOCK)
        if ((high = fold_block(text + i, out + i)))
            return i + first_bit(high);
    high = fold_block(text + last, out + last);
    return high ? last + first_bit(high) : size;
}

VECTOR static inline uint32_t mask_above(block bytes, uint8_t floor)
{
    return to_bitmask(in_range(bytes, (uint8_t)(floor + 1), 255));
}

VECTOR static size_t fold_mixed(const uint8_t *text, size_t size, uint8_t *out, uint32_t *places)
{
    uint32_t *end = places;
    uint32_t was_high = 0;
    positions start = {0};
    uint8_t padded[BLOCK] = {0};
    for (size_t i = 0; i < size; i += BLOCK) {
        const uint8_t *bytes = size - i < BLOCK ? memcpy(padded, text + i, size - i) : text + i;
        uint32_t high = fold_block(bytes, out + i);
        uint32_t after_ascii = high & ~(high << 1 | was_high);
        end = write_positions(end, mask_above(load(bytes), 0xBF) | after_ascii, &start);
        was_high = high >> (BLOCK - 1);
    }
    return (size_t)(end - places);
}

/* No branch depends on the text: word lengths are too irregular to predict. */
VECTOR static size_t find_words(const uint8_t *folded, size_t size, uint8_t floor, uint32_t *edges)
{
    uint32_t *out = edges;
    uint32_t was_inside = 0;
    uint32_t was_letter = 0;
    positions start = {0};
    for (size_t i = 0; i <= size; i += BLOCK) {
        block bytes = load(folded + i);
        uint32_t letters = mask_above(bytes, '9');
        uint32_t after_letter = letters << 1 | was_letter;
        uint32_t before_letter = letters >> 1 | (uint32_t)(folded[i + BLOCK] > '9') << (BLOCK - 1);
        uint32_t joining = to_bitmask(equals(bytes, '\'')) & after_letter & before_letter;
        uint32_t in_text = at_most_a_block(size - i);
        uint32_t inside = keep_low_bits(mask_above(bytes, floor) | joining, in_text);
        out = write_positions(out, inside ^ (inside << 1 | was_inside), &start);
        was_inside = inside >> (BLOCK - 1);
        was_letter = letters >> (BLOCK - 1);
    }
    return (size_t)(out - edges) / 2;
}

VECTOR static inline block copy_block(const uint8_t *text, uint8_t *out, uint8_t *marks)
{
    block bytes = load(text);
    block capitals = in_range(bytes, 'A', 'Z');
    uint32_t mask = to_bitmask(capitals);
    store(out, bit_or(bytes, bit_and(capitals, broadcast(0x20))));
    memcpy(marks, &mask, sizeof mask);
    return bytes;
}

VECTOR static bool copy_in_small_letters(const uint8_t *text, size_t size, uint8_t *out,
                                         uint8_t *marks)
{
    block all_bits = broadcast(0);
    size_t i = 0;
    for (; i + BLOCK <= size; i += BLOCK)
        all_bits = bit_or(all_bits, copy_block(text + i, out + i, marks + i / 8));
    uint8_t padded[BLOCK] = {0};
    memcpy(padded, text + i, size - i);
    return !non_ascii_mask(bit_or(all_bits, copy_block(padded, out + i, marks + i / 8)));
}

VECTOR static inline block capitals_one_by_one(const uint8_t *marks, uint32_t first_edge,
                                               const uint32_t *edges, uint32_t count)
{
    uint8_t kinds[BLOCK] = {0};
    for (size_t i = 0; i < count; i++)
        kinds[i] =
            capitals_of_word(marks, edges[2 * i] - first_edge, edges[2 * i + 1] - edges[2 * i]);
    return load(kinds);
}

VECTOR static size_t find_capitalised(const uint8_t *marks, uint32_t first_edge,
                                      const uint32_t *edges, size_t count, uint8_t *kinds,
                                      uint32_t *found)
{
    uint32_t *out = found;
    positions start = {0};
    for (size_t i = 0; i < count; i += BLOCK)
        store(kinds + i,
              capitals_of_words(marks, first_edge, edges + 2 * i, at_most_a_block(count - i)));
    for (size_t i = 0; i < count; i += BLOCK) {
        uint32_t capitalised = ~to_bitmask(equals(load(kinds + i), CAPITALS_NONE));
        out = write_positions(out, keep_low_bits(capitalised, at_most_a_block(count - i)), &start);
    }
    return (size_t)(out - found);
}

/* The first bytes of the plain letters outside ASCII. `next` is the block one byte on. */
VECTOR static inline uint32_t plain_letter_leads(block bytes, block next)
{
    block leads = bit_or(in_range(bytes, 0xC3, 0xC9), in_range(bytes, 0xD0, 0xD1));
    block sign =
        bit_and(equals(bytes, (char)0xC3), equals(bit_or(next, broadcast(0x20)), (char)0xB7));
    return to_bitmask(bit_and_not(bit_and(leads, in_range(next, 0x80, 0xBF)), sign));
}

/* The pairs of bytes that may be part of an emoticon, of c++ or of an elision. A kind of pair is a
 * bit, and its bytes are given by their halves, which lets in a few more. */
enum {
    SIGN = 1,    /* eyes, and then any of -'()* and / */
    LETTER = 2,  /* eyes, and then any of DOP_| */
    HEART = 4,   /* <3 and </3 */
    PLUS = 8,    /* ++ */
    FLAT = 16,   /* ^^ ^_ -_ */
    VOWEL = 32,  /* an apostrophe, and then any of AEHIOUY */
    BEYOND = 64, /* an apostrophe, and then a character beyond ASCII */
    EYES = SIGN | LETTER,
    ELISION = VOWEL | BEYOND
};
static const uint8_t first_high[16] = {[2] = PLUS | FLAT | ELISION, [3] = EYES | HEART, [5] = FLAT};
static const uint8_t first_low[16] = {[7] = ELISION, [0xA] = EYES,        [0xB] = EYES | PLUS,
                                      [0xC] = HEART, [0xD] = EYES | FLAT, [0xE] = FLAT};
/* clang-format off */
static const uint8_t second_high[16] = {
    0, 0, SIGN | HEART | PLUS, HEART, LETTER | VOWEL, LETTER | VOWEL | FLAT, LETTER | VOWEL, LETTER | VOWEL,
    BEYOND, BEYOND, BEYOND, BEYOND, BEYOND, BEYOND, BEYOND, BEYOND};
static const uint8_t second_low[16] = {
    BEYOND | LETTER, BEYOND | VOWEL, BEYOND, BEYOND | HEART,
    BEYOND | LETTER, BEYOND | VOWEL, BEYOND, BEYOND | SIGN,
    BEYOND | SIGN | VOWEL, BEYOND | SIGN | VOWEL, BEYOND | SIGN, BEYOND | PLUS,
    BEYOND | LETTER, BEYOND | SIGN, BEYOND | FLAT, BEYOND | SIGN | LETTER | HEART | FLAT | VOWEL};
/* clang-format on */

/* Marks the second byte of each. */
VECTOR static inline uint32_t suspect_pairs(block previous, block bytes)
{
    return ~to_bitmask(equals(bit_and(classify(previous, first_high, first_low),
                                      classify(bytes, second_high, second_low)),
                              0));
}

VECTOR static inline block ascii_letters(block bytes)
{
    return in_range(bit_or(bytes, broadcast(0x20)), 'a', 'z');
}

/* Writes a mask of the edges in each block up to `*stop`, and returns the number of masks. */
VECTOR static inline size_t mark_plain_edges(const uint8_t *text, size_t from, size_t *stop,
                                             uint32_t *masks)
{
    size_t count = 0;
    uint32_t was_inside = 0;
    uint32_t was_letter = 0;
    uint32_t was_digit = 0;
    uint32_t was_lead = 0;
    for (size_t i = from, end = *stop;; i += BLOCK) {
        block bytes = load(text + i);
        block next = load(text + i + 1);
        uint32_t letters = to_bitmask(ascii_letters(bytes));
        uint32_t digits = to_bitmask(in_range(bytes, '0', '9'));
        uint32_t hard = non_ascii_mask(bytes);
        if (hard) {
            uint32_t leads = plain_letter_leads(bytes, next);
            letters |= leads | leads << 1 | was_lead;
            hard &= ~letters;
            was_lead = leads >> (BLOCK - 1);
        }
        uint32_t after_letter = letters << 1 | was_letter;
        uint32_t after_digit = digits << 1 | was_digit;
        block points = bit_or(equals(bit_or(bytes, broadcast(2)), '.'), equals(bytes, ':'));
        uint32_t joining =
            (to_bitmask(bit_and(points, in_range(next, '0', '9'))) & after_digit) |
            (to_bitmask(bit_and(equals(bytes, '\''), ascii_letters(next))) & after_letter);
        hard |= suspect_pairs(load(text + i - 1), bytes) | to_bitmask(equals(bytes, '#')) |
                (to_bitmask(equals(bytes, '@')) & ~(after_letter | after_digit));
        uint32_t inside = letters | digits | joining;
        uint32_t changes = inside ^ (inside << 1 | was_inside);
        if (hard || end - i <= BLOCK) {
            size_t done = hard ? first_bit(hard) : BLOCK;
            *stop = end - i < done ? end : i + done;
            masks[count] = keep_low_bits(changes, (uint32_t)(*stop - i));
            return count + 1;
        }
        masks[count++] = changes;
        was_inside = inside >> (BLOCK - 1);
        was_letter = letters >> (BLOCK - 1);
        was_digit = digits >> (BLOCK - 1);
    }
}

/* Two loops, since a processor may not start a load before it knows where earlier stores go. */
VECTOR static size_t find_plain_words(const uint8_t *text, size_t from, size_t *stop,
                                      uint32_t *edges)
{
    uint32_t masks[LONGEST_PLAIN_SCAN / BLOCK];
    uint32_t *out = edges;
    positions start = positions_from((uint32_t)from);
    for (size_t i = 0, count = mark_plain_edges(text, from, stop, masks); i < count; i++)
        out = write_positions(out, masks[i], &start);
    return (size_t)(out - edges);
}

VECTOR static size_t split_ids_in_blocks(const uint32_t *ids, size_t count, uint32_t limit,
                                         uint32_t *below, uint32_t *above)
{
    size_t found = 0;
    size_t i = 0;
    for (; i + BLOCK / sizeof *ids <= count; i += BLOCK / sizeof *ids)
        found += split_block(ids + i, limit, below + found, above + (i - found));
    return found + split_ids(ids + i, count - i, limit, below + found, above + (i - found));
}

const kernels vector_kernels = {LEVEL,
                                count_line_ends,
                                find_line_end_or,
                                fold_ascii,
                                fold_mixed,
                                find_words,
                                copy_in_small_letters,
                                find_capitalised,
                                find_plain_words,
                                find_at_home,
                                split_ids_in_blocks,
                                count_distances};
