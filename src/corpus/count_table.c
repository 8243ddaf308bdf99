#include "corpus/count_table.h"

#include "base/random.h"

void partition_clear(table_partition *p)
{
    strings_release(&p->words.list);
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

static void prefetch_all(const void *memory, size_t size)
{
    for (size_t i = 0; i < size; i += 64)
        __builtin_prefetch((const char *)memory + i);
}

/* Many lookups would miss the cache on most of the set, one after another. */
static void prefetch_set(const string_set *set, size_t lookups)
{
    if (16 * lookups < strings_count(&set->list))
        return;
    prefetch_all(set->slots, set->slot_count * sizeof *set->slots);
    prefetch_all(set->list.ends.items, set->list.ends.count * sizeof *set->list.ends.items);
    prefetch_all(set->list.bytes.items, set->list.bytes.count);
}

static bool add_words(task *t, count_table *table, size_t partition, const string_list *words,
                      const uint32_t *chosen, size_t count, uint32_t *ids)
{
    table_partition *p = &table->partitions[partition];
    pthread_mutex_lock(&p->lock);
    size_t before = strings_count(&p->words.list);
    bool ok = string_set_reserve(t, &p->words, before + count / 2);
    prefetch_set(&p->words, count);
    for (size_t i = 0; ok && i < count; i++) {
        uint32_t index = 0;
        __builtin_prefetch(&words->ends.items[chosen[MIN(i + 16, count - 1)]]);
        __builtin_prefetch(words->bytes.items + words->ends.items[chosen[MIN(i + 8, count - 1)]]);
        ok = string_set_add(t, &p->words, strings_at(words, chosen[i]), &index) &&
             (index < MOST_STRINGS / PARTITIONS || fail_too_many_strings(t));
        ids[chosen[i]] = index << PARTITION_BITS | (uint32_t)partition;
    }
    table->word_count += strings_count(&p->words.list) - before;
    pthread_mutex_unlock(&p->lock);
    return ok;
}

bool count_table_add_words(task *t, count_table *table, const string_list *words, id_array *ids)
{
    size_t first = ids->count;
    size_t end = strings_count(words);
    size_t starts[PARTITIONS + 1] = {0};
    uint32_t *by_partition;
    if (!array_extend(t, ids, end) || !NEW(t, by_partition, end - first))
        return false;
    for (size_t id = first; id < end; id++) {
        ids->items[id] = (uint32_t)(hash_bytes(strings_at(words, id), 0) >> (64 - PARTITION_BITS));
        starts[ids->items[id]]++;
    }
    for (size_t p = 0; p < PARTITIONS; p++)
        starts[p + 1] += starts[p];
    for (size_t id = end; id-- > first;)
        by_partition[--starts[ids->items[id]]] = (uint32_t)id;
    for (size_t p = 0; p < PARTITIONS; p++)
        if (starts[p] < starts[p + 1] && !add_words(t, table, p, words, by_partition + starts[p],
                                                    starts[p + 1] - starts[p], ids->items))
            return false;
    release(by_partition);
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
