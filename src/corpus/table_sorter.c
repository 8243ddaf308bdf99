#include "corpus/table_sorter.h"

#include <stdatomic.h>

enum { RECORDS_A_THREAD = 8192 };

static bool sort_words(task *t, table_sorter *s)
{
    const string_list *lists[PARTITIONS];
    for (size_t i = 0; i < PARTITIONS; i++) {
        vocabulary *words = &s->table->partitions[i].words;
        release(words->slots);
        words->slots = NULL;
        lists[i] = &words->terms;
    }
    return strings_merge(t, lists, PARTITIONS, &s->words, s->ranks);
}

bool claim_class_places(task *t, table_sorter *s, const uint32_t *records, size_t count,
                        size_t width, class_tally *tally)
{
    if (!tally->of && (!NEW(t, tally->of, s->tags) || !array_reserve(t, &tally->met, s->tags)))
        return false;
    for (; tally->met.count; tally->met.count--)
        tally->of[tally->met.items[tally->met.count - 1]] = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t tag = records[i * record_size(width) + RECORD_TAG];
        uint32_t own = tag & ADDS_NO_TERM ? NO_TAG : tag & TAG_BITS;
        if (!tally->of[own]++)
            tally->met.items[tally->met.count++] = own;
    }
    for (const uint32_t *tag = tally->met.items; tag < tally->met.items + tally->met.count; tag++)
        tally->of[*tag] = atomic_fetch_add(&s->class_places[*tag], tally->of[*tag]);
    return true;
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

static bool write_partition(void *context, task *t, size_t worker, size_t partition)
{
    table_sorter *s = context;
    if (!write_words(s, t, worker, partition) || !write_ngrams(s, t, worker, partition))
        return false;
    partition_clear(&s->table->partitions[partition]);
    return_freed_memory(t);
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
        !parallel_for(t, "sorting terms", PARTITIONS, sort_ngrams, s))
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
    /* Merging sorts the terms, and adds up those that repeat. */
    return is_in_order || counts_merge(t, (counts[]){*c, {.settings = c->settings}}, 2, c);
}
