/* The tokenizer's kernels over blocks of 64 bytes. AVX-512 compares into masks and packs by them,
 * so they differ from those of kernels_vector.h in more than size. kernels_avx2.c includes this. */
#pragma once

#define WIDE \
    __attribute__((target("avx2,bmi,bmi2,popcnt,avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi2")))

enum { WIDE_BLOCK = 64, WIDE_LANES = 16 };

WIDE static inline uint64_t wide_equals(__m512i bytes, char c)
{
    return _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(c));
}

WIDE static inline uint64_t wide_in_range(__m512i bytes, uint8_t first, uint8_t last)
{
    return _mm512_cmple_epu8_mask(_mm512_sub_epi8(bytes, _mm512_set1_epi8((char)first)),
                                  _mm512_set1_epi8((char)(last - first)));
}

WIDE static inline __m512i with_bits(__m512i bytes, char bits)
{
    return _mm512_or_si512(bytes, _mm512_set1_epi8(bits));
}

WIDE static inline __m512i wide_look_up(const uint8_t table[16], __m512i indices)
{
    return _mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128((const void *)table)),
                               _mm512_and_si512(indices, _mm512_set1_epi8(15)));
}

WIDE static inline __m512i wide_classify(__m512i bytes, const uint8_t high[16],
                                         const uint8_t low[16])
{
    return _mm512_and_si512(wide_look_up(high, _mm512_srli_epi16(bytes, 4)),
                            wide_look_up(low, bytes));
}

WIDE static inline uint64_t first_bits(size_t count)
{
    return _bzhi_u64(UINT64_MAX, (uint32_t)(count < WIDE_BLOCK ? count : WIDE_BLOCK));
}

WIDE static inline __m512i lane_numbers(void)
{
    return _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
}

/* Of 32 lanes, every second. */
WIDE static inline __m512i even_lanes(__m512i front, __m512i back)
{
    return _mm512_permutex2var_epi32(front, _mm512_slli_epi32(lane_numbers(), 1), back);
}

WIDE static inline __m512i odd_lanes(__m512i front, __m512i back)
{
    __m512i odd = _mm512_or_si512(_mm512_slli_epi32(lane_numbers(), 1), _mm512_set1_epi32(1));
    return _mm512_permutex2var_epi32(front, odd, back);
}

/* Writes `first` plus the number of each chosen lane, and returns the end. It overwrites 16. */
WIDE static inline uint32_t *write_lanes(uint32_t *out, __mmask16 chosen, size_t first)
{
    __m512i numbers = _mm512_add_epi32(lane_numbers(), _mm512_set1_epi32((int)first));
    _mm512_storeu_si512(out, _mm512_maskz_compress_epi32(chosen, numbers));
    return out + _mm_popcnt_u32(chosen);
}

WIDE static size_t wide_count_line_ends(const char *text, size_t size)
{
    size_t count = 0;
    uint64_t was_cr = 0;
    for (size_t i = 0; i < size; i += WIDE_BLOCK) {
        __m512i bytes = _mm512_maskz_loadu_epi8(first_bits(size - i), text + i);
        uint64_t cr = wide_equals(bytes, '\r');
        count += (size_t)_mm_popcnt_u64(cr | (wide_equals(bytes, '\n') & ~(cr << 1 | was_cr)));
        was_cr = cr >> (WIDE_BLOCK - 1);
    }
    return count;
}

WIDE static bool wide_copy_in_small_letters(const uint8_t *text, size_t size, uint8_t *out,
                                            uint8_t *marks)
{
    __m512i all_bits = _mm512_setzero_si512();
    for (size_t i = 0; i <= size; i += WIDE_BLOCK) {
        __m512i bytes = _mm512_maskz_loadu_epi8(first_bits(size - i), text + i);
        uint64_t capitals = wide_in_range(bytes, 'A', 'Z');
        _mm512_storeu_si512(out + i, _mm512_mask_mov_epi8(bytes, capitals, with_bits(bytes, 0x20)));
        memcpy(marks + i / 8, &capitals, sizeof capitals);
        all_bits = _mm512_or_si512(all_bits, bytes);
    }
    return !_mm512_movepi8_mask(all_bits);
}

/* Sixteen words. One register holds their marks, unless they lie too far apart. */
WIDE static inline __m512i capitals_of_sixteen(const uint8_t *marks, uint32_t first_edge,
                                               const uint32_t *edges, __mmask16 words)
{
    __m512i front = _mm512_loadu_si512(edges);
    __m512i back = _mm512_loadu_si512(edges + WIDE_LANES);
    __m512i one = _mm512_set1_epi32(1);
    __m512i starts = even_lanes(front, back);
    __m512i sizes = _mm512_sub_epi32(odd_lanes(front, back), starts);
    size_t first_byte = (edges[0] - first_edge) / 8;
    starts = _mm512_sub_epi32(starts, _mm512_set1_epi32((int)(first_edge + 8 * first_byte)));
    if (_mm512_mask_cmpge_epu32_mask(words, starts, _mm512_set1_epi32(8 * WIDE_BLOCK - 32))) {
        block kinds =
            capitals_one_by_one(marks, first_edge, edges, (uint32_t)_mm_popcnt_u32(words));
        return _mm512_cvtepu8_epi32(_mm256_castsi256_si128(kinds));
    }
    __m512i near = _mm512_loadu_si512(marks + first_byte);
    __m512i cell = _mm512_srli_epi32(starts, 5);
    __m512i all = _mm512_sub_epi32(_mm512_sllv_epi32(one, sizes), one);
    __m512i bits = _mm512_and_si512(
        all,
        _mm512_shrdv_epi32(_mm512_permutexvar_epi32(cell, near),
                           _mm512_permutexvar_epi32(_mm512_add_epi32(cell, one), near), starts));
    __mmask16 is_mixed =
        _mm512_mask_cmpneq_epu32_mask(_mm512_cmpgt_epu32_mask(bits, one), bits, all) |
        _mm512_cmpgt_epu32_mask(sizes, _mm512_set1_epi32(LONGEST_MARKED_WORD));
    return _mm512_mask_mov_epi32(_mm512_min_epu32(bits, _mm512_set1_epi32(CAPITALS_ALL)), is_mixed,
                                 _mm512_set1_epi32(CAPITALS_MIXED));
}

WIDE static size_t wide_find_capitalised(const uint8_t *marks, uint32_t first_edge,
                                         const uint32_t *edges, size_t count, uint8_t *kinds,
                                         uint32_t *found)
{
    uint32_t *out = found;
    for (size_t i = 0; i < count; i += WIDE_LANES) {
        __mmask16 words = (__mmask16)first_bits(count - i);
        __m512i own = capitals_of_sixteen(marks, first_edge, edges + 2 * i, words);
        _mm_storeu_si128((void *)(kinds + i), _mm512_cvtepi32_epi8(own));
        out = write_lanes(out, _mm512_mask_test_epi32_mask(words, own, own), i);
    }
    return (size_t)(out - found);
}

/* As write_positions, but it may overwrite up to 32 more. */
WIDE static inline uint32_t *write_wide_positions(uint32_t *out, uint64_t mask, size_t offset)
{
    __m512i numbers =
        _mm512_add_epi32(_mm512_mullo_epi32(lane_numbers(), _mm512_set1_epi32(0x04040404)),
                         _mm512_set1_epi32(0x03020100));
    __m512i packed = _mm512_maskz_compress_epi8(mask, numbers);
    __m512i start = _mm512_set1_epi32((int)offset);
    size_t count = (size_t)_mm_popcnt_u64(mask);
    for (size_t i = 0; i < 2 * (size_t)WIDE_LANES || i < count; i += WIDE_LANES) {
        _mm512_storeu_si512(
            out + i, _mm512_add_epi32(start, _mm512_cvtepu8_epi32(_mm512_castsi512_si128(packed))));
        packed = _mm512_alignr_epi32(packed, packed, 4);
    }
    return out + count;
}

WIDE static inline uint64_t wide_letter_leads(__m512i bytes, __m512i next)
{
    uint64_t signs =
        wide_equals(bytes, (char)0xC3) & wide_equals(with_bits(next, 0x20), (char)0xB7);
    return (wide_in_range(bytes, 0xC3, 0xC9) | wide_in_range(bytes, 0xD0, 0xD1)) &
           wide_in_range(next, 0x80, 0xBF) & ~signs;
}

/* The rules are those of mark_plain_edges. */
WIDE static size_t wide_find_plain_words(const uint8_t *text, size_t from, size_t *stop,
                                         uint32_t *edges)
{
    uint32_t *out = edges;
    uint64_t was_inside = 0;
    uint64_t was_letter = 0;
    uint64_t was_digit = 0;
    uint64_t was_lead = 0;
    for (size_t i = from, end = *stop;; i += WIDE_BLOCK) {
        __m512i bytes = _mm512_loadu_si512(text + i);
        __m512i next = _mm512_loadu_si512(text + i + 1);
        uint64_t letters = wide_in_range(with_bits(bytes, 0x20), 'a', 'z');
        uint64_t digits = wide_in_range(bytes, '0', '9');
        uint64_t hard = _mm512_movepi8_mask(bytes);
        if (hard) {
            uint64_t leads = wide_letter_leads(bytes, next);
            letters |= leads | leads << 1 | was_lead;
            hard &= ~letters;
            was_lead = leads >> (WIDE_BLOCK - 1);
        }
        uint64_t after_letter = letters << 1 | was_letter;
        uint64_t after_digit = digits << 1 | was_digit;
        uint64_t points = wide_equals(with_bits(bytes, 2), '.') | wide_equals(bytes, ':');
        uint64_t joining = (points & wide_in_range(next, '0', '9') & after_digit) |
                           (wide_equals(bytes, '\'') &
                            wide_in_range(with_bits(next, 0x20), 'a', 'z') & after_letter);
        hard |= _mm512_test_epi8_mask(
                    wide_classify(_mm512_loadu_si512(text + i - 1), first_high, first_low),
                    wide_classify(bytes, second_high, second_low)) |
                wide_equals(bytes, '#') | (wide_equals(bytes, '@') & ~(after_letter | after_digit));
        uint64_t inside = letters | digits | joining;
        uint64_t changes = inside ^ (inside << 1 | was_inside);
        if (hard || end - i <= WIDE_BLOCK) {
            size_t done = _tzcnt_u64(hard);
            *stop = end - i < done ? end : i + done;
            return (size_t)(write_wide_positions(out, changes & first_bits(*stop - i), i) - edges);
        }
        out = write_wide_positions(out, changes, i);
        was_inside = inside >> (WIDE_BLOCK - 1);
        was_letter = letters >> (WIDE_BLOCK - 1);
        was_digit = digits >> (WIDE_BLOCK - 1);
    }
}

/* Sixteen bytes from each of four offsets. */
WIDE static inline __m512i load_four(const void *base, size_t a, size_t b, size_t c, size_t d)
{
    const char *at = base;
    __m512i four = _mm512_castsi128_si512(_mm_loadu_si128((const void *)(at + a)));
    four = _mm512_mask_broadcast_i32x4(four, 0x00F0, _mm_loadu_si128((const void *)(at + b)));
    four = _mm512_mask_broadcast_i32x4(four, 0x0F00, _mm_loadu_si128((const void *)(at + c)));
    return _mm512_mask_broadcast_i32x4(four, 0xF000, _mm_loadu_si128((const void *)(at + d)));
}

/* key_of_short_word for four words, with an id of 0; TAIL_IN_NO_SLOT for a long one. */
WIDE static inline __m512i keys_of_four(const uint8_t *text, const uint32_t *edges)
{
    __m512i own = _mm512_cvtepu32_epi64(load(edges));
    __m512i sizes = _mm512_sub_epi64(_mm512_bsrli_epi128(own, 8), own);
    __m512i places = _mm512_broadcast_i32x4(_mm_setr_epi32(0x03020100, 0x07060504, 0x0B0A0908, -1));
    __m512i keys = _mm512_maskz_mov_epi8(
        _mm512_cmplt_epu8_mask(places, _mm512_shuffle_epi8(sizes, _mm512_setzero_si512())),
        load_four(text, edges[0], edges[2], edges[4], edges[6]));
    __mmask8 is_long = _mm512_mask_cmpgt_epu64_mask(0xAA, _mm512_bslli_epi128(sizes, 8),
                                                    _mm512_set1_epi64(KEY_SIZE));
    return _mm512_mask_mov_epi64(keys, is_long, _mm512_set1_epi64(TAIL_IN_NO_SLOT));
}

/* The offset in bytes of each key's home, in both halves of its place. */
WIDE static inline __m512i homes_of_four(__m512i keys, unsigned slot_bits)
{
    __m512i products = _mm512_mullo_epi64(
        keys, _mm512_broadcast_i32x4(_mm_set_epi64x((int64_t)TAIL_FACTOR, (int64_t)HEAD_FACTOR)));
    __m512i hashes = _mm512_add_epi64(products, _mm512_shuffle_epi32(products, _MM_PERM_BADC));
    return _mm512_slli_epi64(_mm512_srl_epi64(hashes, _mm_cvtsi32_si128(64 - (int)slot_bits)), 4);
}

/* Compares sixteen keys with their homes. Returns a mask of those that differ. */
WIDE static inline __mmask16 compare_sixteen(const word_slot *slots, const __m512i *keys,
                                             const uint64_t *homes, __m512i *ids)
{
    __m512i found[4]; /* the bits in which the keys differ, and the ids */
    for (size_t k = 0; k < 4; k++, homes += 8)
        found[k] =
            _mm512_xor_si512(keys[k], load_four(slots, homes[0], homes[2], homes[4], homes[6]));
    __m512i evens = even_lanes(found[0], found[1]);
    __m512i later_evens = even_lanes(found[2], found[3]);
    __m512i odds = odd_lanes(found[0], found[1]);
    __m512i later_odds = odd_lanes(found[2], found[3]);
    __m512i differing = _mm512_or_si512(
        _mm512_or_si512(even_lanes(evens, later_evens), odd_lanes(evens, later_evens)),
        even_lanes(odds, later_odds));
    *ids = odd_lanes(odds, later_odds);
    return _mm512_test_epi32_mask(differing, differing);
}

WIDE static size_t wide_find_at_home(const word_slot *slots, unsigned slot_bits,
                                     const uint8_t *text, const uint32_t *edges, size_t count,
                                     uint32_t *ids, uint32_t *others)
{
    __m512i keys[MOST_WORDS_AT_HOME / 4];
    uint64_t homes[2 * MOST_WORDS_AT_HOME];
    uint32_t last_edges[2 * WIDE_LANES]; /* of fewer than sixteen words, and then of empty ones */
    size_t whole = count - count % WIDE_LANES;
    for (size_t i = 0; i < 2 * (size_t)WIDE_LANES; i += WIDE_LANES)
        _mm512_storeu_si512(last_edges + i, _mm512_maskz_loadu_epi32(
                                                (__mmask16)(first_bits(2 * (count - whole)) >> i),
                                                edges + 2 * whole + i));
    for (size_t i = 0; i < count; i += WIDE_LANES)
        for (size_t k = i; k < i + WIDE_LANES; k += 4) {
            keys[k / 4] = keys_of_four(text, i < whole ? edges + 2 * k : last_edges + 2 * (k - i));
            _mm512_storeu_si512(homes + 2 * k, homes_of_four(keys[k / 4], slot_bits));
        }
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch((const char *)slots + homes[2 * i]);
    uint32_t *out = others;
    for (size_t i = 0; i < count; i += WIDE_LANES) {
        __m512i found;
        __mmask16 words = (__mmask16)first_bits(count - i);
        out = write_lanes(out, words & compare_sixteen(slots, keys + i / 4, homes + 2 * i, &found),
                          i);
        _mm512_mask_storeu_epi32(ids + i, words, found);
    }
    return (size_t)(out - others);
}

WIDE static size_t wide_split_ids(const uint32_t *ids, size_t count, uint32_t limit,
                                  uint32_t *below, uint32_t *above)
{
    size_t found = 0;
    for (size_t i = 0; i < count; i += WIDE_LANES) {
        __mmask16 lanes = (__mmask16)first_bits(count - i);
        __m512i own = _mm512_maskz_loadu_epi32(lanes, ids + i);
        __mmask16 low = _mm512_mask_cmplt_epu32_mask(lanes, own, _mm512_set1_epi32((int)limit));
        _mm512_mask_storeu_epi32(below + found, lanes, _mm512_maskz_compress_epi32(low, own));
        _mm512_mask_storeu_epi32(above + (i - found), lanes,
                                 _mm512_maskz_compress_epi32((__mmask16)~low, own));
        found += (size_t)_mm_popcnt_u32(low);
    }
    return found;
}

const kernels avx512_kernels = {.level = LEVEL,
                                .split_ids = wide_split_ids,
                                .find_at_home = wide_find_at_home,
                                .count_line_ends = wide_count_line_ends,
                                .find_line_end_or = find_line_end_or,
                                .fold_ascii = fold_ascii,
                                .fold_mixed = fold_mixed,
                                .find_words = find_words,
                                .copy_in_small_letters = wide_copy_in_small_letters,
                                .find_capitalised = wide_find_capitalised,
                                .find_plain_words = wide_find_plain_words,
                                .count_distances = count_distances};
