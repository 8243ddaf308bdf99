/* Sorts lists of strings, by radix on eight bytes at a time. Several lists are merged by a sample
 * sort: their strings are dealt into buckets of about one size, which threads sort side by side. */
#include "base/sort.h"
#include "base/string_list.h"
#include "base/threads.h"

enum { MOST_BUCKETS = 256, LEAST_BUCKET = 2048, SAMPLES_A_BUCKET = 8, CHUNK = 16384 };

/* An item's value is its list's index, shifted, and its id there. */
enum { LIST_SHIFT = 32 };
#define IS_REPEAT ((uint64_t)1 << 31) /* of the string before it */

static uint32_t id_of(keyed item)
{
    return (uint32_t)(item.value & (IS_REPEAT - 1));
}

static slice string_of(const string_list *const *lists, keyed item)
{
    return strings_at(lists[item.value >> LIST_SHIFT], id_of(item));
}

/* The eight bytes from `offset` on, as a big-endian number padded with zeros. */
static uint64_t key_at(slice s, size_t offset)
{
    uint64_t key = 0;
    size_t end = MIN(s.size, offset + 8);
    for (size_t i = offset; i < end; i++)
        key |= (uint64_t)(unsigned char)s.data[i] << (56 - 8 * (i - offset));
    return key;
}

static void load_keys(const string_list *const *lists, keyed *items, size_t count, size_t offset)
{
    for (size_t i = 0; i < count; i++)
        items[i].key = key_at(string_of(lists, items[i]), offset);
}

/* Sorts by the keys, which are the bytes at `offset`, and each run of ties by the next eight. */
static void sort_from(const string_list *const *lists, keyed *items, keyed *scratch, size_t count,
                      size_t offset)
{
    sort_keyed(items, scratch, count);
    while (count > 1 && items->key == items[count - 1].key && items->key & 255) {
        load_keys(lists, items, count, offset += 8); /* a loop, since a string may be very long */
        sort_keyed(items, scratch, count);
    }
    for (size_t start = 0, end; start < count; start = end) {
        bool have_ended = !(items[start].key & 255);
        for (end = start + 1; end < count && items[end].key == items[start].key; end++)
            items[end].value |= have_ended ? IS_REPEAT : 0;
        if (end - start > 1 && !have_ended) {
            load_keys(lists, items + start, end - start, offset + 8);
            sort_from(lists, items + start, scratch, end - start, offset + 8);
        }
    }
}

bool strings_sorted_copy(task *t, const string_list *list, const uint32_t *is_used,
                         string_list *sorted, uint32_t **new_ids)
{
    size_t count = 0;
    for (size_t id = 0; id < strings_count(list); id++)
        count += !is_used || is_used[id];
    keyed *items;
    keyed *scratch;
    if (!NEW(t, *new_ids, strings_count(list)) || !NEW(t, items, count) || !NEW(t, scratch, count))
        return false;
    for (size_t id = 0, at = 0; id < strings_count(list); id++) {
        (*new_ids)[id] = NO_ID;
        if (!is_used || is_used[id])
            items[at++] = (keyed){key_at(strings_at(list, id), 0), id};
    }
    sort_from(&list, items, scratch, count, 0);
    release(scratch);
    if (!array_reserve(t, &sorted->ends, count) ||
        !array_reserve(t, &sorted->bytes, list->bytes.count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        (*new_ids)[id_of(items[i])] = i;
        if (!strings_add(t, sorted, strings_at(list, id_of(items[i]))))
            return false;
    }
    release(items);
    return true;
}

/* A run of one list's strings, for one thread to deal out. */
typedef struct chunk {
    size_t list, start, end;
} chunk;

typedef struct merger {
    const string_list *const *lists;
    uint32_t **new_ids; /* at first, each string's bucket */
    string_list *merged;
    ARRAY(chunk) chunks;

    size_t buckets;                    /* a power of two */
    uint64_t least_keys[MOST_BUCKETS]; /* of each bucket */
    size_t starts[MOST_BUCKETS + 1];   /* among `items` */
    string_place places[MOST_BUCKETS]; /* in `merged` */
    size_t *cursors;                   /* by chunk and bucket */
    keyed *items;
} merger;

static void choose_buckets(merger *m, size_t total)
{
    keyed samples[MOST_BUCKETS * SAMPLES_A_BUCKET];
    keyed scratch[COUNT_OF(samples)];
    for (m->buckets = 1; m->buckets < MOST_BUCKETS && m->buckets * LEAST_BUCKET < total;)
        m->buckets *= 2;
    size_t count = m->buckets > 1 ? m->buckets * SAMPLES_A_BUCKET : 0;
    for (size_t i = 0, list = 0, before = 0; i < count; i++) {
        size_t at = i * total / count;
        while (at - before >= strings_count(m->lists[list]))
            before += strings_count(m->lists[list++]);
        samples[i] = (keyed){key_at(strings_at(m->lists[list], at - before), 0), 0};
    }
    sort_keyed(samples, scratch, count);
    for (size_t i = SAMPLES_A_BUCKET; i < count; i += SAMPLES_A_BUCKET)
        m->least_keys[i / SAMPLES_A_BUCKET] = samples[i].key;
}

static bool count_chunk(void *context, task *t, size_t worker, size_t index)
{
    (void)t, (void)worker;
    merger *m = context;
    chunk c = m->chunks.items[index];
    for (size_t id = c.start; id < c.end; id++) {
        uint64_t key = key_at(strings_at(m->lists[c.list], id), 0);
        size_t bucket = 0;
        for (size_t step = m->buckets / 2; step; step /= 2)
            bucket += step * (m->least_keys[bucket + step] <= key);
        m->new_ids[c.list][id] = (uint32_t)bucket;
        m->cursors[index * m->buckets + bucket]++;
    }
    return true;
}

static void place_chunks(merger *m)
{
    for (size_t bucket = 0, end = 0; bucket < m->buckets; m->starts[++bucket] = end)
        for (size_t i = 0; i < m->chunks.count; i++) {
            size_t size = m->cursors[i * m->buckets + bucket];
            m->cursors[i * m->buckets + bucket] = end;
            end += size;
        }
}

static bool deal_chunk(void *context, task *t, size_t worker, size_t index)
{
    (void)t, (void)worker;
    merger *m = context;
    chunk c = m->chunks.items[index];
    for (size_t id = c.start; id < c.end; id++)
        m->items[m->cursors[index * m->buckets + m->new_ids[c.list][id]]++] =
            (keyed){key_at(strings_at(m->lists[c.list], id), 0), c.list << LIST_SHIFT | id};
    return true;
}

static bool sort_bucket(void *context, task *t, size_t worker, size_t bucket)
{
    (void)worker;
    merger *m = context;
    keyed *items = m->items + m->starts[bucket];
    keyed *scratch;
    size_t count = m->starts[bucket + 1] - m->starts[bucket];
    if (!NEW(t, scratch, count))
        return false;
    sort_from(m->lists, items, scratch, count, 0);
    release(scratch);
    string_place size = {0};
    for (size_t i = 0; i < count; i++)
        if (!(items[i].value & IS_REPEAT))
            size =
                (string_place){size.id + 1, size.offset + string_of(m->lists, items[i]).size + 1};
    m->places[bucket] = size;
    return true;
}

static bool write_bucket(void *context, task *t, size_t worker, size_t bucket)
{
    (void)t, (void)worker;
    merger *m = context;
    string_place at = m->places[bucket];
    for (size_t i = m->starts[bucket]; i < m->starts[bucket + 1]; i++) {
        keyed item = m->items[i];
        __builtin_prefetch(
            string_of(m->lists, m->items[MIN(i + 8, m->starts[bucket + 1] - 1)]).data);
        if (!(item.value & IS_REPEAT))
            strings_put(m->merged, &at, string_of(m->lists, item));
        m->new_ids[item.value >> LIST_SHIFT][id_of(item)] = (uint32_t)at.id - 1;
    }
    return true;
}

bool strings_merge(task *t, const string_list *const *lists, size_t count, string_list *merged,
                   uint32_t **new_ids)
{
    merger m = {.lists = lists, .new_ids = new_ids, .merged = merged};
    size_t total = 0;
    for (size_t list = 0; list < count; list++) {
        size_t size = strings_count(lists[list]);
        total += size;
        if (!NEW(t, new_ids[list], size))
            return false;
        for (size_t start = 0; start < size; start += CHUNK)
            if (!array_push(t, &m.chunks, (chunk){list, start, MIN(start + CHUNK, size)}))
                return false;
    }
    choose_buckets(&m, total);
    task few = *t;
    few.threads = MIN(t->threads, m.buckets);
    bool ok = NEW(&few, m.cursors, m.chunks.count * m.buckets) && NEW(&few, m.items, total) &&
              parallel_for(&few, NULL, m.chunks.count, count_chunk, &m);
    if (ok)
        place_chunks(&m);
    ok = ok && parallel_for(&few, NULL, m.chunks.count, deal_chunk, &m) &&
         parallel_for(&few, NULL, m.buckets, sort_bucket, &m) &&
         strings_allocate(&few, merged, m.places, m.buckets) &&
         parallel_for(&few, NULL, m.buckets, write_bucket, &m);
    t->error = few.error;
    release(m.items);
    release(m.cursors);
    array_release(&m.chunks);
    return ok;
}
