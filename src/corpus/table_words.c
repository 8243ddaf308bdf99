/* Measures and writes the words of a count table's partition. Their records need no sorting. */
#include "corpus/table_sorter.h"

/* A partition's records, and by the index of each of its words whether that has any. */
typedef struct word_records {
    uint32_t *records, *end;
    uint32_t *terms;
} word_records;

static bool open_records(task *t, table_sorter *s, size_t worker, const table_partition *p,
                         word_records *w)
{
    if (!records_copy(t, &p->of_words, 1, &w->records) ||
        !NEW(t, w->terms, strings_count(&p->words.terms)))
        return false;
    w->end = w->records + p->of_words.count * record_size(1);
    for (const uint32_t *record = w->records; record < w->end; record += record_size(1))
        w->terms[record[RECORD_IDS] / PARTITIONS] = true;
    return claim_class_places(t, s, w->records, p->of_words.count, 1, &s->tallies[worker]);
}

static uint32_t spelling_of(const table_sorter *s, const uint32_t *record)
{
    return rank_of(s, record[RECORD_TAG] & ~TAG_SPELLING);
}

bool measure_words(void *context, task *t, size_t worker, size_t partition)
{
    table_sorter *s = context;
    const table_partition *p = &s->table->partitions[partition];
    word_records w;
    if (!p->of_words.count)
        return true;
    if (!open_records(t, s, worker, p, &w))
        return false;
    for (size_t i = 0; i < strings_count(&p->words.terms); i++)
        if (w.terms[i])
            s->term_places[s->ranks[partition][i]] =
                (string_place){1, strings_at(&p->words.terms, i).size + 1};
    string_place spellings = {0};
    for (const uint32_t *record = w.records; record < w.end; record += record_size(1))
        if (record[RECORD_TAG] & TAG_SPELLING) {
            add_string_size(&spellings, strings_at(&s->words, spelling_of(s, record)).size);
            if (s->term_of)
                s->term_of[spelling_of(s, record)] = rank_of(s, record[RECORD_IDS]) + 1;
        }
    s->spelling_places[partition] = spellings;
    release(w.records);
    release(w.terms);
    return true;
}

/* A partition's words lie all over the result, so each would miss the cache five times in turn. */
static void prefetch_places(const table_sorter *s, const uint32_t *ranks, size_t count)
{
    const counts *c = s->result;
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(&s->term_places[ranks[i]], 1);
    for (size_t i = 0; i < count; i++) {
        string_place place = s->term_places[ranks[i]];
        __builtin_prefetch(c->terms.bytes.items + place.offset, 1);
        __builtin_prefetch(c->terms.ends.items + place.id, 1);
        __builtin_prefetch(c->term_documents + place.id, 1);
        __builtin_prefetch(c->term_tokens + place.id, 1);
    }
}

bool write_words(void *context, task *t, size_t worker, size_t partition)
{
    table_sorter *s = context;
    const table_partition *p = &s->table->partitions[partition];
    word_records w;
    if (!p->of_words.count)
        return true;
    if (!open_records(t, s, worker, p, &w))
        return false;
    prefetch_places(s, s->ranks[partition], strings_count(&p->words.terms));
    for (size_t i = 0; i < strings_count(&p->words.terms); i++)
        if (w.terms[i]) { /* from here on it has their ids */
            string_place *place = &s->term_places[s->ranks[partition][i]];
            w.terms[i] = (uint32_t)place->id;
            strings_put(&s->result->terms, place, strings_at(&p->words.terms, i));
        }
    string_place spellings = s->spelling_places[partition];
    for (const uint32_t *record = w.records; record < w.end; record += record_size(1))
        if (record[RECORD_TAG] & TAG_SPELLING)
            __builtin_prefetch(strings_at(&s->words, spelling_of(s, record)).data);
    for (const uint32_t *record = w.records; record < w.end; record += record_size(1)) {
        term_count count = {w.terms[record[RECORD_IDS] / PARTITIONS], record_documents(record, 1),
                            record_tokens(record, 1)};
        if (record[RECORD_TAG] & TAG_SPELLING)
            write_spelling(s, &spellings, strings_at(&s->words, spelling_of(s, record)),
                           (spelling_count){count.term, count.tokens});
        else
            write_count(s, &s->tallies[worker], record[RECORD_TAG], count);
    }
    s->spelling_places[partition] = spellings;
    release(w.records);
    release(w.terms);
    return true;
}
