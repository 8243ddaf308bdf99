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

static void check_capitals(const kernels *vector, random_stream *r, size_t size)
{
    enum { FIRST_EDGE = 4, MOST = 5 * LONGEST };
    static const char *const alphabets[] = {"@AZ[`az{", "AAAAAAAAAAAAAAAAAAAAb", "aaaaaaaaaB"};
    size *= 5;
    uint8_t *text = random_bytes(r, slice_of(alphabets[random_below(r, 3)]), size, 0);
    uint8_t *copy = random_bytes(r, (slice){0}, 0, size + KERNEL_SLACK);
    uint8_t *marks = random_bytes(r, (slice){0}, 0, size / 8 + KERNEL_SLACK);
    uint8_t expected_copy[MOST];
    uint8_t expected_marks[MOST / 8 + KERNEL_SLACK] = {0};
    assert(vector->copy_in_small_letters(text, size, copy, marks) ==
           scalar_kernels.copy_in_small_letters(text, size, expected_copy, expected_marks));
    assert(memcmp(copy, expected_copy, size) == 0);
    assert(memcmp(marks, expected_marks, size / 8 + 1) == 0);

    uint32_t edges[2 * MOST + KERNEL_SLACK] = {0};
    size_t count = 0;
    uint64_t longest = 1U << random_below(r, 7);
    for (size_t start = 0, end; (end = start + 1 + random_below(r, longest)) <= size; count++) {
        edges[2 * count] = (uint32_t)(FIRST_EDGE + start);
        edges[2 * count + 1] = (uint32_t)(FIRST_EDGE + end);
        start = end + random_below(r, longest);
    }
    uint8_t kinds[2][MOST + KERNEL_SLACK];
    uint32_t found[2][MOST + KERNEL_SLACK];
    size_t listed = scalar_kernels.find_capitalised(expected_marks, FIRST_EDGE, edges, count,
                                                    kinds[0], found[0]);
    assert(vector->find_capitalised(marks, FIRST_EDGE, edges, count, kinds[1], found[1]) == listed);
    assert(memcmp(kinds[0], kinds[1], count) == 0);
    assert(memcmp(found[0], found[1], listed * sizeof **found) == 0);
    free(text);
    free(copy);
    free(marks);
}

static bool is_in_plain_word(const char *at)
{
    return is_letter(*at) || is_digit(*at) ||
           (*at == '\'' && is_letter(at[-1]) && is_letter(at[1])) ||
           (*at == '.' && is_digit(at[-1]) && is_digit(at[1]));
}

/* Plain text is taken whole, and the kernel stops within what it must leave to the rules. */
static void check_plain_words(const kernels *vector, random_stream *r, size_t size)
{
    static const char *const signs[] = {"",   "#",  " @", "++", ":)", ";-", "=D",    ":p",
                                        "<3", "</", "^^", "-_", "'a", "'H", "'\xC3", "\xE2"};
    char text[1 + LONGEST + KERNEL_SLACK] = " ";
    for (size_t i = 1; i <= size; i++)
        text[i] = "sTs07.' \n"[random_below(r, 9)];
    const char *sign = signs[random_below(r, COUNT_OF(signs))];
    size_t sign_end = size + 1 + strlen(sign);
    memcpy(text + size + 1, sign, strlen(sign) + 1);
    uint32_t edges[LONGEST + KERNEL_SLACK];
    size_t stop = sign_end + 2;
    size_t count = vector->find_plain_words((const uint8_t *)text, 1, &stop, edges);
    assert(*sign ? stop > size && stop < sign_end : stop == sign_end + 2);
    size_t seen = 0;
    for (size_t i = 1; i < stop; i++)
        if (is_in_plain_word(text + i) != seen % 2) {
            assert(seen < count && edges[seen] == i);
            seen++;
        }
    assert(seen == count);
}

/* Some of the words are put into a table, of which some take the homes of others. */
static void check_homes(const kernels *k, random_stream *r, size_t count)
{
    enum { SLOT_BITS = 7, MOST_SIZE = 14, READ = 16 };
    word_slot slots[1 << SLOT_BITS] = {0};
    uint32_t *edges = calloc(MAX(2 * count, 1), sizeof *edges);
    uint32_t *ids = malloc(MAX(count, 1) * sizeof *ids);
    uint32_t others[LONGEST + KERNEL_SLACK];
    uint8_t *text = random_bytes(r, (slice){0}, 0, LONGEST + READ);
    for (size_t i = 0; i < LONGEST; i++)
        text[i] = random_below(r, 8) ? 'a' : 0xC3;
    for (size_t i = 0; i < count; i++) {
        edges[2 * i] = (uint32_t)random_below(r, LONGEST - MOST_SIZE);
        edges[2 * i + 1] = edges[2 * i] + 1 + (uint32_t)random_below(r, MOST_SIZE);
        word_slot key = {.id = (uint32_t)i};
        memcpy(&key, text + edges[2 * i], MIN(edges[2 * i + 1] - edges[2 * i], KEY_SIZE));
        if (random_below(r, 2))
            slots[home_of_key(key, SLOT_BITS)] = key;
    }
    size_t listed = k->find_at_home(slots, SLOT_BITS, text, edges, count, ids, others);
    size_t seen = 0;
    for (size_t i = 0; i < count; i++) {
        size_t size = edges[2 * i + 1] - edges[2 * i];
        word_slot key = {0};
        memcpy(&key, text + edges[2 * i], MIN(size, KEY_SIZE));
        const word_slot *home = &slots[home_of_key(key, SLOT_BITS)];
        if (size <= KEY_SIZE && memcmp(home, &key, KEY_SIZE) == 0) {
            assert(ids[i] == home->id);
        } else {
            assert(seen < listed && others[seen] == i);
            seen++;
        }
    }
    assert(seen == listed);
    free(edges);
    free(ids);
    free(text);
}

static void check_split(const kernels *k, random_stream *r, size_t count)
{
    uint32_t *ids = calloc(MAX(count, 1), sizeof *ids);
    uint32_t *below = calloc(MAX(count, 1), sizeof *below);
    uint32_t limit = (uint32_t)random_next(r);
    uint32_t expected[2][LONGEST];
    size_t sizes[2] = {0};
    for (size_t i = 0; i < count; i++) {
        ids[i] = random_below(r, 8) ? (uint32_t)random_next(r) : limit;
        expected[ids[i] >= limit][sizes[ids[i] >= limit]++] = ids[i];
    }
    assert(k->split_ids(ids, count, limit, below, ids) == sizes[0]);
    assert(memcmp(below, expected[0], sizes[0] * sizeof *ids) == 0);
    assert(memcmp(ids, expected[1], sizes[1] * sizeof *ids) == 0);
    free(ids);
    free(below);
}

static void check_all(const kernels *vector)
{
    random_stream r = {1};
    for (size_t round = 0; round < ROUNDS; round++) {
        check_line_ends(vector, &r, round % LONGEST);
        check_folding(vector, &r, round % LONGEST);
        check_mixed_folding(vector, &r, round % LONGEST);
        check_word_edges(vector, &r, round % LONGEST);
        check_capitals(vector, &r, round % LONGEST);
        check_plain_words(vector, &r, round % LONGEST);
        check_homes(round % 7 ? vector : &scalar_kernels, &r, round % LONGEST);
        check_split(round % 7 ? vector : &scalar_kernels, &r, round % LONGEST);
    }
}

int main(void)
{
    setenv("TERMSIFT_SIMD", "scalar", 1);
    assert(choose_kernels() == &scalar_kernels);
    setenv("TERMSIFT_SIMD", "avx2", 1);
    const kernels *narrow = choose_kernels();
    unsetenv("TERMSIFT_SIMD");
    if (narrow == &scalar_kernels) {
        puts("This processor has no vector kernels.");
        return EXIT_SKIPPED;
    }
    check_all(narrow);
    if (choose_kernels() != narrow)
        check_all(choose_kernels());
    return 0;
}
