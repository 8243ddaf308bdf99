/* The innermost loops. One set is chosen for the processor at run time;
 * all sets give the same results. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* How far the tokenizer's kernels may go past what they were given or what they report. */
enum { KERNEL_SLACK = 128 };

/* A histogram keeps each count in this many cells, so that an addition need not wait for the last.
 */
enum { TALLIES = 4 };

/* NEON is part of AArch64's baseline. */
typedef enum simd_level { SIMD_BASELINE, SIMD_AVX2, SIMD_LEVELS } simd_level;

typedef struct kernels {
    simd_level level; /* for DISPATCH */

    /* LF, CRLF and CR each count once. */
    size_t (*count_line_ends)(const char *text, size_t size);

    /* The first LF, CR or `stop`, else `end`. */
    const char *(*find_line_end_or)(const char *text, const char *end, char stop);

    /* Up to the first byte that is not ASCII: lower-cases letters, copies digits and apostrophes,
     * and writes 0 for all else. Returns the number of bytes done. `out` needs slack. */
    size_t (*fold_ascii)(const uint8_t *text, size_t size, uint8_t *out);

    /* The same for all of the text, with 0 for bytes that are not ASCII. Lists where those are,
     * except UTF-8's continuation bytes that follow one, and returns their number. Both `out` and
     * `places` need slack. */
    size_t (*fold_mixed)(const uint8_t *text, size_t size, uint8_t *out, uint32_t *places);

    /* Writes the start and end of each word in folded text, and returns the number of words. A word
     * is a run of bytes above `floor`, and of apostrophes between bytes above '9'. The byte at
     * `size` is a separator; both `folded` and `edges` need slack. */
    size_t (*find_words)(const uint8_t *folded, size_t size, uint8_t floor, uint32_t *edges);

    /* A pattern is a weight and then `words` words of bits. For every pair of one from each list,
     * adds the product of their weights to one of the TALLIES cells that start at TALLIES times the
     * number of bits in which they differ. */
    void (*count_distances)(const uint64_t *some, size_t some_count, const uint64_t *others,
                            size_t other_count, size_t words, uint64_t *histogram);
} kernels;

extern const kernels scalar_kernels;
extern const kernels vector_kernels; /* AVX2 on x86-64, NEON on little-endian AArch64 */
