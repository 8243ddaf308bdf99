/* Sorts and writes the n-grams of a count table's partition. An n-gram has a record for each class
 * and each way in which it is spelled there. */
#include "corpus/table_sorter.h"
#include "simd/dispatch.h"

/* A sorted record's ids are ranks, and its tag has these flags. */
#define REPEATS_TAG ADDS_NO_TERM
#define STARTS_TERM (1U << 30)
#define IS_RESPELLED (1U << 29)

static inline uint32_t term_of(const table_sorter *s, uint32_t spelling)
{
    uint32_t term = s->term_of[spelling];
    return term ? term - 1 : spelling;
}

/* For sorting: 0 past the n-gram's last word. */
ALWAYS_INLINE uint64_t word_key(const table_sorter *s, size_t width, const uint32_t *record,
                                size_t i)
{
    return i < width && record[RECORD_IDS + i] != NO_ID ? term_of(s, record[RECORD_IDS + i]) + 1
                                                        : 0;
}

/* Sorts by two words from `word` on, ties by the next two, and at last by tag. Sets the flags. */
static void sort_from(const table_sorter *s, uint32_t *records, keyed *items, keyed *scratch,
                      size_t count, size_t word)
{
    size_t width = s->table->ngrams;
    for (size_t i = 0; i < count; i++) {
        const uint32_t *record = records + items[i].value;
        items[i].key = word >= width ? record[RECORD_TAG] & TAG_BITS
                                     : word_key(s, width, record, word) << 32 |
                                           word_key(s, width, record, word + 1);
    }
    sort_keyed(items, scratch, count);
    for (size_t start = 0, end; start < count; start = end) {
        for (end = start + 1; end < count && items[end].key == items[start].key; end++)
            records[items[end].value + RECORD_TAG] |= word < width ? 0 : REPEATS_TAG;
        if (end - start > 1 && word < width)
            sort_from(s, records, items + start, scratch, end - start, word + 2);
        records[items[start].value + RECORD_TAG] |= word < width ? STARTS_TERM : 0;
    }
}

/* Writes the n-gram, as it is spelled or as a term, into `room`; with NULL, gives only its size. */
ALWAYS_INLINE slice spell(const table_sorter *s, size_t width, const uint32_t *record, bool as_term,
                          char *room)
{
    size_t size = 0;
    for (size_t i = 0; i < width && record[RECORD_IDS + i] != NO_ID; i++) {
        uint32_t spelling = record[RECORD_IDS + i];
        slice word = strings_at(&s->words, as_term ? term_of(s, spelling) : spelling);
        for (size_t done = 0; room && done < word.size; done += STRINGS_SLACK)
            memcpy(room + size + done, word.data + done, STRINGS_SLACK);
        if (room)
            room[size + word.size] = ' ';
        size += word.size + 1;
    }
    return (slice){room, size - 1};
}

/* The first words of sorted records repeat, and the second lie anywhere. */
static inline void prefetch_second_word(const table_sorter *s, const uint32_t *far,
                                        const uint32_t *near)
{
    __builtin_prefetch(&s->words.ends.items[term_of(s, far[RECORD_IDS + 1])]);
    __builtin_prefetch(strings_at(&s->words, term_of(s, near[RECORD_IDS + 1])).data);
}

ALWAYS_INLINE void rank_records(const table_sorter *s, size_t width, uint32_t *records,
                                keyed *items, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t *record = records + (items[i].value = i * record_size(width));
        for (size_t k = RECORD_IDS; k < RECORD_IDS + width && record[k] != NO_ID; k++)
            record[k] = rank_of(s, record[k]);
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t *record = records + i * record_size(width);
        for (size_t k = RECORD_IDS; k < RECORD_IDS + width && record[k] != NO_ID; k++)
            record[RECORD_TAG] |= s->term_of[record[k]] ? IS_RESPELLED : 0;
    }
}

ALWAYS_INLINE bool sort_records(task *t, table_sorter *s, size_t worker, size_t partition,
                                size_t width)
{
    record_table *own = &s->table->partitions[partition].of_ngrams;
    size_t size = record_size(width);
    size_t count = own->count;
    keyed *items;
    uint32_t *records;
    uint32_t *sorted;
    if (!records_copy(t, own, width, &records) || !NEW(t, items, 2 * count) ||
        !NEW(t, sorted, count * size))
        return false;
    rank_records(s, width, records, items, count);
    sort_from(s, records, items, items + count, count, 0);
    for (size_t i = 0; i < count; i++)
        memcpy(sorted + i * size, records + items[i].value, size * sizeof *sorted);
    string_place spellings = s->spelling_places[partition];
    for (const uint32_t *record = sorted; record < sorted + count * size; record += size) {
        if (record[RECORD_TAG] & STARTS_TERM)
            add_string_size(&s->term_places[term_of(s, record[RECORD_IDS])],
                            spell(s, width, record, true, NULL).size);
        if (record[RECORD_TAG] & IS_RESPELLED)
            add_string_size(&spellings, spell(s, width, record, false, NULL).size);
    }
    s->spelling_places[partition] = spellings;
    records_replace(own, width, sorted);
    bool ok = claim_class_places(t, s, sorted, count, width, &s->tallies[worker]);
    release(items);
    release(records);
    release(sorted);
    return ok;
}

ALWAYS_INLINE bool write_records(task *t, table_sorter *s, size_t worker, size_t partition,
                                 size_t width)
{
    const record_table *own = &s->table->partitions[partition].of_ngrams;
    class_tally *tally = &s->tallies[worker];
    uint32_t *records;
    if (!records_copy(t, own, width, &records) ||
        !claim_class_places(t, s, records, own->count, width, tally))
        return false;
    char room[MOST_NGRAM_WORDS * (LONGEST_WORD + 1) + STRINGS_SLACK];
    string_place spellings = s->spelling_places[partition];
    term_count sum = {0};
    for (size_t i = 0; i < own->count; i++) {
        const uint32_t *record = records + i * record_size(width);
        prefetch_second_word(s, records + MIN(i + 16, own->count - 1) * record_size(width),
                             records + MIN(i + 8, own->count - 1) * record_size(width));
        if (record[RECORD_TAG] & STARTS_TERM) {
            string_place *place = &s->term_places[term_of(s, record[RECORD_IDS])];
            sum.term = (uint32_t)place->id;
            strings_put(&s->result->terms, place, spell(s, width, record, true, room));
        }
        if (record[RECORD_TAG] & IS_RESPELLED)
            write_spelling(s, &spellings, spell(s, width, record, false, room),
                           (spelling_count){sum.term, record_tokens(record, width)});
        sum.documents += record_documents(record, width);
        sum.tokens += record_tokens(record, width);
        if (i + 1 == own->count || !(record[record_size(width) + RECORD_TAG] & REPEATS_TAG)) {
            write_count(s, tally, record[RECORD_TAG] & TAG_BITS, sum);
            sum = (term_count){.term = sum.term};
        }
    }
    release(records);
    return true;
}

bool sort_ngrams(void *context, task *t, size_t worker, size_t partition)
{
    table_sorter *s = context;
    size_t width = s->table->ngrams;
    return !s->table->partitions[partition].of_ngrams.count ||
           (width == 2 ? sort_records(t, s, worker, partition, 2)
                       : sort_records(t, s, worker, partition, width));
}

bool write_ngrams(void *context, task *t, size_t worker, size_t partition)
{
    table_sorter *s = context;
    size_t width = s->table->ngrams;
    return !s->table->partitions[partition].of_ngrams.count ||
           (width == 2 ? write_records(t, s, worker, partition, 2)
                       : write_records(t, s, worker, partition, width));
}
