#include "corpus/count_table.h"

void partition_clear(table_partition *p)
{
    strings_release(&p->words.terms);
    release(p->words.slots);
    records_release(&p->of_words);
    records_release(&p->of_ngrams);
    *p = (table_partition){.lock = PTHREAD_MUTEX_INITIALIZER};
}

void count_table_clear(count_table *table, size_t ngrams)
{
    table->ngrams = ngrams;
    table->word_count = 0;
    for (size_t i = 0; i < PARTITIONS; i++)
        partition_clear(&table->partitions[i]);
}

/* By other bits than a vocabulary's, so that a partition's words spread over its slots. */
static size_t partition_of(word_slot key)
{
    uint64_t mixed = key.head + key.tail * HEAD_FACTOR;
    return (mixed ^ mixed >> 32) * TAIL_FACTOR >> (64 - PARTITION_BITS);
}

static bool add_words(task *t, count_table *table, size_t partition, const string_list *words,
                      const word_slot *keys, size_t count, uint32_t *ids)
{
    vocabulary *own = &table->partitions[partition].words;
    pthread_mutex_lock(&table->partitions[partition].lock);
    size_t before = strings_count(&own->terms);
    bool ok = vocabulary_add_keys(t, own, words, keys, count, ids) &&
              (strings_count(&own->terms) < MOST_STRINGS / PARTITIONS || fail_too_many_strings(t));
    table->word_count += strings_count(&own->terms) - before;
    pthread_mutex_unlock(&table->partitions[partition].lock);
    for (size_t i = 0; i < count; i++)
        ids[keys[i].id] = ids[keys[i].id] << PARTITION_BITS | (uint32_t)partition;
    return ok;
}

static bool add_some_words(task *t, count_table *table, const string_list *words, size_t first,
                           size_t count, word_slot *keys, uint32_t *ids)
{
    size_t starts[PARTITIONS + 1] = {0};
    word_slot *sorted = keys + count;
    for (size_t i = 0; i < count; i++) {
        keys[i] = vocabulary_key(words, (uint32_t)(first + i));
        starts[partition_of(keys[i])]++;
    }
    for (size_t p = 0; p < PARTITIONS; p++)
        starts[p + 1] += starts[p];
    for (size_t i = count; i--;)
        sorted[--starts[partition_of(keys[i])]] = keys[i];
    for (size_t p = 0; p < PARTITIONS; p++)
        if (starts[p] < starts[p + 1] &&
            !add_words(t, table, p, words, sorted + starts[p], starts[p + 1] - starts[p], ids))
            return false;
    return true;
}

bool count_table_add_words(task *t, count_table *table, const string_list *words, id_array *ids)
{
    enum { AT_ONCE = 8192 };
    size_t done = ids->count;
    size_t end = strings_count(words);
    word_slot *keys;
    if (!array_extend(t, ids, end) || !NEW(t, keys, 2 * MIN(end - done, AT_ONCE)))
        return false;
    for (; done < end; done += AT_ONCE)
        if (!add_some_words(t, table, words, done, MIN(end - done, AT_ONCE), keys, ids->items))
            return false;
    release(keys);
    return true;
}

bool count_table_add(task *t, count_table *table, size_t partition, size_t width,
                     const uint32_t *records, size_t count)
{
    table_partition *p = &table->partitions[partition];
    pthread_mutex_lock(&p->lock);
    bool ok = records_add(t, width == 1 ? &p->of_words : &p->of_ngrams, width, records, count);
    pthread_mutex_unlock(&p->lock);
    return ok;
}
