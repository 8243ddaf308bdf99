#include "corpus/ngram_records.h"

enum { AT_ONCE = 256 };

/* Returns the mask of a sparse table in which a document of `count` words finds nothing; or 0. */
static size_t prepare_seen(task *t, seen_ngrams *seen, size_t count)
{
    size_t slots = 1024;
    while (slots < MIN(16 * count, 2 * count + 4096))
        slots *= 2;
    if (!seen->first_position || seen->first_position > UINT32_MAX - count) {
        seen->positions.count = 0;
        seen->first_position = 1;
    }
    return array_extend(t, &seen->positions, slots) ? slots - 1 : 0;
}

/* Notes the n-gram at position `i`, and tells whether it is new. Only a collision branches. */
ALWAYS_INLINE bool is_first_seen(seen_ngrams seen, size_t mask, const uint32_t *terms, size_t n,
                                 uint32_t i)
{
    uint64_t hash = 0;
    for (size_t k = 0; k < n; k++)
        hash = (hash + terms[i + k]) * 0x9E3779B97F4A7C15U;
    for (hash >>= 32;; hash++) {
        uint32_t *slot = &seen.positions.items[hash & mask];
        uint32_t earlier = MIN(*slot - seen.first_position, i);
        uint32_t differing = 0;
        for (size_t k = 0; k < n; k++)
            differing |= terms[earlier + k] ^ terms[i + k];
        if (!differing) {
            *slot = seen.first_position + i;
            return earlier == i;
        }
    }
}

/* Short loops, since a processor overlaps their steps better than those of one long loop. */
ALWAYS_INLINE bool add_of_length(task *t, record_batches *b, seen_ngrams *seen, word_run words,
                                 count_target target, size_t width, size_t n)
{
    size_t mask = prepare_seen(t, seen, words.count);
    seen_ngrams own = *seen;
    seen->first_position += words.count;
    for (uint32_t done = 0; mask && done + n <= words.count; done += AT_ONCE) {
        size_t count = MIN(words.count + 1 - n - done, AT_ONCE);
        uint32_t ids[AT_ONCE + MOST_NGRAM_WORDS];
        uint8_t partitions[AT_ONCE];
        bool is_first[AT_ONCE];
        for (size_t i = 0; i < count + n - 1; i++)
            ids[i] = words.table_ids[words.spellings[done + i]];
        for (size_t i = 0; i < count; i++)
            partitions[i] = (uint8_t)(words.table_ids[words.terms[done + i]] % PARTITIONS);
        for (uint32_t i = 0; i < count; i++)
            is_first[i] = is_first_seen(own, mask, words.terms, n, done + i);
        for (size_t i = 0; i < count; i++) {
            uint32_t *record = batches_next(b, width, partitions[i]);
            record[RECORD_TAG] = target.tag;
            for (size_t k = 0; k < width; k++)
                record[RECORD_IDS + k] = k < n ? ids[i + k] : NO_ID;
            set_record_counts(record, width, is_first[i] * (uint32_t)target.times, target.times);
            if (!batches_added(t, b, partitions[i]))
                return false;
        }
    }
    return mask;
}

bool add_ngram_records(task *t, record_batches *b, seen_ngrams *seen, word_run words,
                       count_target target)
{
    if (b->width == 2)
        return add_of_length(t, b, seen, words, target, 2, 2);
    for (size_t n = 2; n <= b->width; n++)
        if (!add_of_length(t, b, seen, words, target, b->width, n))
            return false;
    return true;
}
