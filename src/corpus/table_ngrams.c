/* Sorts and writes the n-grams of a count table's partition. An n-gram has a record for each class
 * and each way in which it is spelled there. */
#include "corpus/table_sorter.h"
#include "simd/dispatch.h"
#include "text/vocabulary.h"

/* A sorted record's ids are ranks, and its tag has these flags. */
#define STARTS_TERM (1U << 31)
#define STARTS_TAG (1U << 30)
#define IS_RESPELLED (1U << 29)
#define TAG_BITS (IS_RESPELLED - 1)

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
        for (end = start + 1; end < count && items[end].key == items[start].key;)
            end++;
        if (end - start > 1 && word < width)
            sort_from(s, records, items + start, scratch, end - start, word + 2);
        records[items[start].value + RECORD_TAG] |= STARTS_TAG | (word < width ? STARTS_TERM : 0);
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
        if (room)
            *copy_bytes(room + size, word.data, word.size) = ' ';
        size += word.size + 1;
    }
    return (slice){room, size - 1};
}

bool sort_ngrams(task *t, table_sorter *s, size_t partition)
{
    record_table *own = &s->table->partitions[partition].of_ngrams;
    size_t width = s->table->ngrams;
    size_t size = record_size(width);
    keyed *items;
    uint32_t *sorted;
    if (!own->count)
        return true;
    if (!NEW(t, items, 2 * own->count) || !NEW(t, sorted, own->count * size))
        return false;
    records_pack(own, width);
    for (size_t i = 0; i < own->count; i++) {
        uint32_t *record = own->slots + (items[i].value = i * size);
        for (size_t k = RECORD_IDS; k < RECORD_IDS + width && record[k] != NO_ID; k++) {
            record[k] = rank_of(s, record[k]);
            record[RECORD_TAG] |= s->term_of[record[k]] ? IS_RESPELLED : 0;
        }
    }
    sort_from(s, own->slots, items, items + own->count, own->count, 0);
    string_place spellings = s->spelling_places[partition];
    for (size_t i = 0; i < own->count; i++) {
        uint32_t *record = sorted + i * size;
        for (size_t k = 0; k < size; k++)
            record[k] = own->slots[items[i].value + k];
        if (record[RECORD_TAG] & STARTS_TERM)
            add_string_size(&s->term_places[term_of(s, record[RECORD_IDS])],
                            spell(s, width, record, true, NULL).size);
        if (record[RECORD_TAG] & IS_RESPELLED)
            add_string_size(&spellings, spell(s, width, record, false, NULL).size);
    }
    s->spelling_places[partition] = spellings;
    release(items);
    release(own->slots);
    own->slots = sorted;
    return true;
}

void tally_ngrams(const table_sorter *s, size_t partition, class_tally *tally)
{
    const record_table *own = &s->table->partitions[partition].of_ngrams;
    for (size_t i = 0; i < own->count; i++) {
        uint32_t tag = own->slots[i * record_size(s->table->ngrams) + RECORD_TAG];
        if (tag & STARTS_TAG)
            tally_class(tally, tag & TAG_BITS);
    }
}

void write_ngrams(table_sorter *s, size_t partition, class_tally *tally)
{
    record_table *own = &s->table->partitions[partition].of_ngrams;
    size_t width = s->table->ngrams;
    char room[MOST_NGRAM_WORDS * (LONGEST_WORD + 1)];
    string_place spellings = s->spelling_places[partition];
    term_count sum = {0};
    for (size_t i = 0; i < own->count; i++) {
        const uint32_t *record = own->slots + i * record_size(width);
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
        if (i + 1 == own->count || record[record_size(width) + RECORD_TAG] & STARTS_TAG) {
            write_count(s, tally, record[RECORD_TAG] & TAG_BITS, sum);
            sum = (term_count){.term = sum.term};
        }
    }
    records_release(own);
}
