/* The innermost loops, as a table of functions for each instruction set. simd/dispatch.h chooses a
 * table at run time. All give the same results, and none allocates or fails. */
#pragma once

#include "simd/word_slot.h"

/* Slack: the tokenizer's kernels may read or write this many items past the end of their data. */
enum { KERNEL_SLACK = 128 };

/* A histogram spreads each count over this many cells, so that additions do not stall. */
enum { HISTOGRAM_COPIES = 4 };

/* NEON is part of AArch64's baseline. */
typedef enum simd_level { SIMD_BASELINE, SIMD_AVX2, SIMD_LEVELS } simd_level;

/* The plain letters are those of ASCII, and those that start with these bytes: Latin from U+00C0 to
 * U+027F (but for × and ÷), and Cyrillic from U+0400 to U+047F. */
static inline bool starts_plain_letter(uint8_t lead)
{
    return (lead >= 0xC3 && lead <= 0xC9) || lead == 0xD0 || lead == 0xD1;
}

/* Which letters of a word are capitals. One of more than LONGEST_MARKED_WORD bytes counts as mixed,
 * whether it has any or not. */
enum { CAPITALS_NONE, CAPITALS_FIRST, CAPITALS_ALL, CAPITALS_MIXED };
enum { LONGEST_MARKED_WORD = 25 };

/* The most bytes that one call of find_plain_words may be given. */
enum { LONGEST_PLAIN_SCAN = 4096 };

/* The most words that one call of find_at_home may be given. */
enum { MOST_WORDS_AT_HOME = 256 };

typedef struct kernels {
    simd_level level; /* for DISPATCH */

    /* LF, CRLF and CR each count once. */
    size_t (*count_line_ends)(const char *text, size_t size);

    /* Returns the first LF, CR or `stop`, else `end`. */
    const char *(*find_line_end_or)(const char *text, const char *end, char stop);

    /* Up to the first byte that is not ASCII: lower-cases letters, copies digits and apostrophes,
     * and writes 0 for all else. Returns the number of bytes done. `out` needs slack. */
    size_t (*fold_ascii)(const uint8_t *text, size_t size, uint8_t *out);

    /* Folds all of the text likewise, with 0 for bytes that are not ASCII. Lists their offsets in
     * `places`, except for continuation bytes after another such byte, and returns the number
     * listed. Both `out` and `places` need slack. */
    size_t (*fold_mixed)(const uint8_t *text, size_t size, uint8_t *out, uint32_t *places);

    /* Writes the start and end of each word in folded text, and returns the number of words. A word
     * is a run of bytes above `floor`, and of apostrophes between bytes above '9'. The byte at
     * `size` is a separator; both `folded` and `edges` need slack. */
    size_t (*find_words)(const uint8_t *folded, size_t size, uint8_t floor, uint32_t *edges);

    /* Copies a text with its ASCII capitals made small, and sets a bit in `marks` for each of
     * those. Returns whether all of it is ASCII. `out` and `marks` need slack. */
    bool (*copy_in_small_letters)(const uint8_t *text, size_t size, uint8_t *out, uint8_t *marks);

    /* Writes each word's kind of capitals by those marks, of which the first is that of the edge
     * `first_edge`. Lists the indices of the words that have any in `found`, and returns their
     * number. `edges`, `kinds` and `found` need slack. */
    size_t (*find_capitalised)(const uint8_t *marks, uint32_t first_edge, const uint32_t *edges,
                               size_t count, uint8_t *kinds, uint32_t *found);

    /* A short cut for text/word_scan.c; NULL among the scalar kernels, whose reference is that
     * file. Writes the offsets at which words start or end, from `from`, where a word starts,
     * up to `*stop`. It moves `*stop` back to a byte that may need more than the rules for plain
     * letters and numbers. Returns the number of offsets. `text` and `edges` need slack. */
    size_t (*find_plain_words)(const uint8_t *text, size_t from, size_t *stop, uint32_t *edges);

    /* Writes the id of each word that is its own key and lies in its home slot, and anything for
     * the others. Lists the indices of those in `others`, which needs slack, and returns their
     * number. It reads 16 bytes at the start of each word, and at `text`. */
    size_t (*find_at_home)(const word_slot *slots, unsigned slot_bits, const uint8_t *text,
                           const uint32_t *edges, size_t count, uint32_t *ids, uint32_t *others);

    /* Copies the ids under `limit` to `below`, and returns their number; the others go to `above`,
     * which may be `ids` or start before it. Each of the two needs room for all. */
    size_t (*split_ids)(const uint32_t *ids, size_t count, uint32_t limit, uint32_t *below,
                        uint32_t *above);

    /* A weighted histogram of Hamming distances. A pattern is a weight and then `words` words of
     * bits. For each pair of patterns, one from each list, adds the product of their weights to one
     * of the HISTOGRAM_COPIES cells that start at HISTOGRAM_COPIES times their distance. */
    void (*count_distances)(const uint64_t *some, size_t some_count, const uint64_t *others,
                            size_t other_count, size_t words, uint64_t *histogram);
} kernels;

extern const kernels scalar_kernels;
extern const kernels vector_kernels; /* AVX2 on x86-64, NEON on little-endian AArch64 */
extern const kernels avx512_kernels; /* those of AVX2, but for the few that gain from more */
