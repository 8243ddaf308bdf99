/* Turns a count table into counts. This is what the files that do so share.
 *
 * Only the words are sorted as text. A partition sorts its n-grams by the ranks of their words, and
 * since it has all the terms that start with a word, it writes them at that word's place without
 * any merging. So each partition is visited once to measure what it will write, and once to write.
 */
#pragma once

#include "base/threads.h"
#include "corpus/count_table.h"

/* By a class's tag: how many terms a partition has for it, or where the next one goes. */
typedef struct class_tally {
    uint32_t *of;
    id_array met; /* the tags whose numbers are not 0 */
} class_tally;

typedef struct table_sorter {
    count_table *table;
    const uint32_t *class_ids;
    size_t tags; /* past those of the classes */
    counts *result;

    string_list words;           /* sorted; an id here is a rank */
    uint32_t *ranks[PARTITIONS]; /* by a word's index in its partition */
    uint32_t *term_of;           /* by a spelling's rank: its term's rank + 1, or 0 for itself */

    /* At first these are sizes. */
    string_place *term_places; /* by the rank of the first word */
    string_place spelling_places[PARTITIONS];
    _Atomic uint32_t *class_places; /* by tag */
    class_tally *tallies;           /* by worker */
} table_sorter;

static inline uint32_t rank_of(const table_sorter *s, uint32_t id)
{
    return s->ranks[id % PARTITIONS][id / PARTITIONS];
}

static inline void add_string_size(string_place *sizes, size_t size)
{
    sizes->id++;
    sizes->offset += size + 1;
}

/* The tag of a record that adds no term to a class has the top bit. Bits above TAG_BITS are free.
 */
#define ADDS_NO_TERM TAG_SPELLING
#define TAG_BITS ((1U << 29) - 1)

/* Adds the records' terms to the classes' sizes, and leaves in the tally what those were. */
bool claim_class_places(task *t, table_sorter *s, const uint32_t *records, size_t count,
                        size_t width, class_tally *tally);

static inline void write_count(const table_sorter *s, class_tally *tally, uint32_t tag,
                               term_count count)
{
    s->result->term_documents[count.term] += count.documents;
    s->result->term_tokens[count.term] += count.tokens;
    if (tag != TAG_CORRECTION)
        s->result->classes[s->class_ids[tag - TAG_FIRST_CLASS]].terms.items[tally->of[tag]++] =
            count;
}

static inline void write_spelling(const table_sorter *s, string_place *place, slice text,
                                  spelling_count count)
{
    s->result->spellings.counts.items[place->id] = count;
    strings_put(&s->result->spellings.texts, place, text);
}

/* The steps for a partition, in their order. The first completes `term_of`; the context is the
 * sorter. A word is written before the n-grams that start with it. */
item_function measure_words, sort_ngrams, write_words, write_ngrams;
