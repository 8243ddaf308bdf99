/* The kernels chosen for this processor against the scalar ones. Buffers have exactly the size that
 * the contract allows, so that AddressSanitizer sees any step past it. It needs only the C library,
 * so that scripts/test-arm.sh can build it with a bare cross compiler. */
#include "base/random.h"
#include "simd/dispatch.h"

#include <stdlib.h>

#undef NDEBUG
#include <assert.h>

enum { ROUNDS = 20000, LONGEST = 200, EXIT_SKIPPED = 77 };

/* Bytes from `common`, and now and then any byte; then `slack` bytes of any value. */
static uint8_t *random_bytes(random_stream *r, slice common, size_t size, size_t slack)
{
    uint8_t *bytes = malloc(MAX(size + slack, 1));
    assert(bytes);
    uint64_t rarity = 1U << random_below(r, 10);
    for (size_t i = 0; i < size + slack; i++)
        bytes[i] = i < size && random_below(r, rarity)
                       ? (uint8_t)common.data[random_below(r, common.size)]
                       : (uint8_t)random_next(r);
    return bytes;
}

static void check_line_ends(const kernels *vector, random_stream *r, size_t size)
{
    static const char *const alphabets[] = {"\r\n\"a", "abc", "\n"};
    slice common = slice_of(alphabets[random_below(r, COUNT_OF(alphabets))]);
    char *text = (char *)random_bytes(r, common, size, 0);
    char stop = (char)(random_below(r, 2) ? '"' : random_next(r));
    assert(vector->count_line_ends(text, size) == scalar_kernels.count_line_ends(text, size));
    assert(vector->find_line_end_or(text, text + size, stop) ==
           scalar_kernels.find_line_end_or(text, text + size, stop));
    free(text);
}

static void check_folding(const kernels *vector, random_stream *r, size_t size)
{
    uint8_t *text = random_bytes(r, slice_of("@AZ[`az{/09:&'( \a\x10\x19"), size, 0);
    uint8_t *found = random_bytes(r, (slice){0}, 0, size + KERNEL_SLACK);
    uint8_t expected[LONGEST + KERNEL_SLACK];
    size_t done = scalar_kernels.fold_ascii(text, size, expected);
    assert(vector->fold_ascii(text, size, found) == done);
    assert(memcmp(found, expected, done) == 0);
    free(text);
    free(found);
}

static void check_mixed_folding(const kernels *vector, random_stream *r, size_t size)
{
    uint8_t *text = random_bytes(r, slice_of("aZ0' \x7F\x80\xBF\xBF\xC0\xE1\xFF"), size, 0);
    uint8_t *found = random_bytes(r, (slice){0}, 0, size + KERNEL_SLACK);
    uint32_t *places = malloc((size + KERNEL_SLACK) * sizeof *places);
    uint8_t expected[LONGEST + KERNEL_SLACK];
    uint32_t expected_places[LONGEST + KERNEL_SLACK];
    size_t count = scalar_kernels.fold_mixed(text, size, expected, expected_places);
    assert(vector->fold_mixed(text, size, found, places) == count);
    assert(memcmp(found, expected, size) == 0);
    assert(memcmp(places, expected_places, count * sizeof *places) == 0);
    free(text);
    free(found);
    free(places);
}

static void check_word_edges(const kernels *vector, random_stream *r, size_t size)
{
    uint8_t floor = random_below(r, 2) ? '\'' : ' ';
    static const char common[] = "\0\1 ''9:aa\x80\xFF";
    uint8_t *folded = random_bytes(r, (slice){common, sizeof common - 1}, size, KERNEL_SLACK);
    folded[size] = 0;
    uint32_t *found = malloc((size + KERNEL_SLACK) * sizeof *found);
    uint32_t expected[LONGEST + KERNEL_SLACK];
    size_t count = scalar_kernels.find_words(folded, size, floor, expected);
    assert(vector->find_words(folded, size, floor, found) == count);
    assert(memcmp(found, expected, 2 * count * sizeof *found) == 0);
    free(folded);
    free(found);
}

int main(void)
{
    setenv("TERMSIFT_SIMD", "scalar", 1);
    assert(choose_kernels() == &scalar_kernels);
    unsetenv("TERMSIFT_SIMD");
    const kernels *vector = choose_kernels();
    if (vector == &scalar_kernels) {
        puts("This processor has no vector kernels.");
        return EXIT_SKIPPED;
    }
    random_stream r = {1};
    for (size_t round = 0; round < ROUNDS; round++) {
        check_line_ends(vector, &r, round % LONGEST);
        check_folding(vector, &r, round % LONGEST);
        check_mixed_folding(vector, &r, round % LONGEST);
        check_word_edges(vector, &r, round % LONGEST);
    }
    return 0;
}
