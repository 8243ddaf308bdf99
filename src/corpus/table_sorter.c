#include "corpus/table_sorter.h"

#include "base/threads.h"

#include <stdatomic.h>

enum { RECORDS_A_THREAD = 8192 };

static bool sort_words(task *t, table_sorter *s)
{
    const string_list *lists[PARTITIONS];
    for (size_t i = 0; i < PARTITIONS; i++)
        lists[i] = &s->table->partitions[i].words.list;
    return strings_merge(t, lists, PARTITIONS, &s->words, s->ranks);
}

/* Sets `is_term` for each of the partition's words that has a count. */
static bool find_terms(task *t, const table_partition *p, uint32_t **is_term)
{
    if (!NEW(t, *is_term, strings_count(&p->words.list)))
        return false;
    for (size_t i = 0; i < p->of_words.count; i++)
        (*is_term)[p->of_words.slots[i * record_size(1) + RECORD_IDS] / PARTITIONS] = true;
    return true;
}

static bool measure_words(void *context, task *t, size_t worker, size_t partition)
{
    (void)worker;
    table_sorter *s = context;
    table_partition *p = &s->table->partitions[partition];
    uint32_t *is_term;
    if (!p->of_words.count)
        return true;
    records_pack(&p->of_words, 1);
    if (!find_terms(t, p, &is_term))
        return false;
    for (size_t i = 0; i < strings_count(&p->words.list); i++)
        if (is_term[i])
            s->term_places[s->ranks[partition][i]] =
                (string_place){1, strings_at(&p->words.list, i).size + 1};
    release(is_term);
    string_place spellings = {0};
    for (size_t i = 0; i < p->of_words.count; i++) {
        uint32_t *record = p->of_words.slots + i * record_size(1);
        if (!(record[RECORD_TAG] & TAG_SPELLING))
            continue;
        uint32_t spelling = rank_of(s, record[RECORD_TAG] & ~TAG_SPELLING);
        record[RECORD_TAG] = TAG_SPELLING | spelling;
        add_string_size(&spellings, strings_at(&s->words, spelling).size);
        if (s->term_of)
            s->term_of[spelling] = rank_of(s, record[RECORD_IDS]) + 1;
    }
    s->spelling_places[partition] = spellings;
    return true;
}

/* Adds a partition's terms to the classes' sizes, and leaves in the tally what those were. */
static bool claim_class_places(task *t, table_sorter *s, size_t partition, class_tally *tally)
{
    const record_table *words = &s->table->partitions[partition].of_words;
    if (!tally->of && (!NEW(t, tally->of, s->tags) || !array_reserve(t, &tally->met, s->tags)))
        return false;
    for (; tally->met.count; tally->met.count--)
        tally->of[tally->met.items[tally->met.count - 1]] = 0;
    for (size_t i = 0; i < words->count; i++)
        if (!(words->slots[i * record_size(1) + RECORD_TAG] & TAG_SPELLING))
            tally_class(tally, words->slots[i * record_size(1) + RECORD_TAG]);
    tally_ngrams(s, partition, tally);
    for (const uint32_t *tag = tally->met.items; tag < tally->met.items + tally->met.count; tag++)
        tally->of[*tag] = atomic_fetch_add(&s->class_places[*tag], tally->of[*tag]);
    return true;
}

static bool measure_rest(void *context, task *t, size_t worker, size_t partition)
{
    table_sorter *s = context;
    return sort_ngrams(t, s, partition) && claim_class_places(t, s, partition, &s->tallies[worker]);
}

static bool allocate_result(task *t, table_sorter *s)
{
    counts *c = s->result;
    if (!strings_allocate(t, &c->terms, s->term_places, strings_count(&s->words)) ||
        !strings_allocate(t, &c->spellings.texts, s->spelling_places, PARTITIONS) ||
        !array_reserve(t, &c->spellings.counts, strings_count(&c->spellings.texts)) ||
        !NEW_TABLE(t, c->term_documents, strings_count(&c->terms)) ||
        !NEW_TABLE(t, c->term_tokens, strings_count(&c->terms)))
        return false;
    c->spellings.counts.count = strings_count(&c->spellings.texts);
    for (size_t tag = TAG_FIRST_CLASS; tag < s->tags; tag++) {
        class_counts *class = &c->classes[s->class_ids[tag - TAG_FIRST_CLASS]];
        size_t size = atomic_exchange(&s->class_places[tag], 0);
        if (size && !array_reserve(t, &class->terms, size))
            return false;
        class->terms.count += size;
    }
    return true;
}

/* A word comes before the n-grams that start with it. */
static bool write_words(task *t, table_sorter *s, size_t partition, class_tally *tally)
{
    table_partition *p = &s->table->partitions[partition];
    uint32_t *terms;
    if (!find_terms(t, p, &terms))
        return false;
    for (size_t i = 0; i < strings_count(&p->words.list); i++)
        if (terms[i]) {
            string_place *place = &s->term_places[s->ranks[partition][i]];
            terms[i] = (uint32_t)place->id;
            strings_put(&s->result->terms, place, strings_at(&p->words.list, i));
        }
    string_place spellings = s->spelling_places[partition];
    for (size_t i = 0; i < p->of_words.count; i++) {
        const uint32_t *record = p->of_words.slots + i * record_size(1);
        term_count count = {terms[record[RECORD_IDS] / PARTITIONS], record_documents(record, 1),
                            record_tokens(record, 1)};
        if (record[RECORD_TAG] & TAG_SPELLING)
            write_spelling(s, &spellings, strings_at(&s->words, record[RECORD_TAG] & ~TAG_SPELLING),
                           (spelling_count){count.term, count.tokens});
        else
            write_count(s, tally, record[RECORD_TAG], count);
    }
    s->spelling_places[partition] = spellings;
    release(terms);
    return true;
}

static bool write_partition(void *context, task *t, size_t worker, size_t partition)
{
    table_sorter *s = context;
    class_tally *tally = &s->tallies[worker];
    if (s->table->partitions[partition].of_words.count) { /* an n-gram's first word has counts */
        if (!claim_class_places(t, s, partition, tally) || !write_words(t, s, partition, tally))
            return false;
        write_ngrams(s, partition, tally);
    }
    partition_clear(&s->table->partitions[partition]);
    return true;
}

/* If a word has a space, or a byte that comes before it, n-grams are not in the order of their
 * words, and one may have the same text as a word. */
static bool has_spaces(const string_list *words)
{
    uint8_t least = UINT8_MAX; /* of the bytes less one, so that the NULs do not count */
    for (size_t i = 0; i < words->bytes.count; i++)
        least = MIN(least, (uint8_t)(words->bytes.items[i] - 1));
    return least < ' ';
}

static bool sort_on_threads(task *t, table_sorter *s)
{
    if (!sort_words(t, s) ||
        (s->table->ngrams > 1 && !NEW_TABLE(t, s->term_of, strings_count(&s->words))) ||
        !NEW(t, s->term_places, strings_count(&s->words)) || !NEW(t, s->class_places, s->tags) ||
        !NEW(t, s->tallies, t->threads) || !parallel_for(t, NULL, PARTITIONS, measure_words, s) ||
        !parallel_for(t, "sorting terms", PARTITIONS, measure_rest, s))
        return false;
    return_freed_memory(t);
    return allocate_result(t, s) &&
           parallel_for(t, "listing terms", PARTITIONS, write_partition, s);
}

bool count_table_sort(task *t, count_table *table, const id_array *class_ids, counts *c)
{
    table_sorter s = {table, class_ids->items, TAG_FIRST_CLASS + class_ids->count, .result = c};
    size_t records = 0;
    for (const table_partition *p = table->partitions; p < table->partitions + PARTITIONS; p++)
        records += p->of_words.count + p->of_ngrams.count;
    task few = *t;
    few.threads = MIN(t->threads, records / RECORDS_A_THREAD + 1);
    if (!sort_on_threads(&few, &s)) {
        t->error = few.error;
        return false;
    }
    bool is_in_order = table->ngrams == 1 || !has_spaces(&s.words);
    strings_release(&s.words);
    for (size_t i = 0; i < PARTITIONS; i++)
        release(s.ranks[i]);
    for (size_t i = 0; i < few.threads; i++) {
        release(s.tallies[i].of);
        array_release(&s.tallies[i].met);
    }
    release(s.term_of);
    release(s.term_places);
    return_freed_memory(t);
    /* Merging sorts the terms, and adds up those that repeat. */
    return is_in_order || counts_merge(t, (counts[]){*c, {.settings = c->settings}}, 2, c);
}
