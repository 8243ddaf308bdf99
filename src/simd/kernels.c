/* The scalar kernels: the fallback, and the reference for testing the vector kernels. */
#define VECTOR
#include "simd/kernels_shared.h"

#include <string.h>

static size_t count_line_ends(const char *text, size_t size)
{
    size_t count = 0;
    for (size_t i = 0; i + 1 < size; i++)
        count += (size_t)((text[i] == '\n') | ((text[i] == '\r') & (text[i + 1] != '\n')));
    return count + (size && (text[size - 1] == '\n' || text[size - 1] == '\r'));
}

static const char *find_line_end_or(const char *text, const char *end, char stop)
{
    while (text < end && *text != '\n' && *text != '\r' && *text != stop)
        text++;
    return text;
}

static inline uint8_t folded_byte(uint8_t c)
{
    uint8_t letter = (uint8_t)((c | 0x20) - 'a') < 26;
    uint8_t kept = letter | ((uint8_t)(c - '0') < 10) | (c == '\'');
    return (uint8_t)((c | 0x20) & -kept);
}

static size_t fold_ascii(const uint8_t *text, size_t size, uint8_t *out)
{
    size_t i = 0;
    for (; i < size && text[i] < 0x80; i++)
        out[i] = folded_byte(text[i]);
    return i;
}

static size_t fold_mixed(const uint8_t *text, size_t size, uint8_t *out, uint32_t *places)
{
    size_t count = 0;
    uint8_t least_listed = 0x80;
    for (size_t i = 0; i < size; i++) {
        out[i] = folded_byte(text[i]);
        places[count] = (uint32_t)i;
        count += text[i] >= least_listed;
        least_listed = text[i] < 0x80 ? 0x80 : 0xC0;
    }
    return count;
}

static size_t find_words(const uint8_t *folded, size_t size, uint8_t floor, uint32_t *edges)
{
    size_t count = 0;
    bool was_inside = false;
    for (size_t i = 0; i < size; i++) {
        bool inside = folded[i] > floor;
        if (folded[i] == '\'' && i > 0 && folded[i - 1] > '9' && folded[i + 1] > '9')
            inside = true;
        edges[count] = (uint32_t)i;
        count += inside != was_inside;
        was_inside = inside;
    }
    edges[count] = (uint32_t)size;
    return (count + 1) / 2;
}

static bool copy_in_small_letters(const uint8_t *text, size_t size, uint8_t *out, uint8_t *marks)
{
    unsigned all_bits = 0;
    memset(marks, 0, size / 8 + 1);
    for (size_t i = 0; i < size; i++) {
        unsigned is_capital = (uint8_t)(text[i] - 'A') < 26;
        out[i] = (uint8_t)(text[i] | is_capital << 5);
        marks[i / 8] |= (uint8_t)(is_capital << i % 8);
        all_bits |= text[i];
    }
    return all_bits < 0x80;
}

static size_t find_capitalised(const uint8_t *marks, uint32_t first_edge, const uint32_t *edges,
                               size_t count, uint8_t *kinds, uint32_t *found)
{
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        kinds[i] =
            capitals_of_word(marks, edges[2 * i] - first_edge, edges[2 * i + 1] - edges[2 * i]);
        found[listed] = (uint32_t)i;
        listed += kinds[i] != CAPITALS_NONE;
    }
    return listed;
}

const kernels scalar_kernels = {
    SIMD_BASELINE, count_line_ends,       find_line_end_or, fold_ascii, fold_mixed,
    find_words,    copy_in_small_letters, find_capitalised, NULL,       find_at_home,
    split_ids,     count_distances};
