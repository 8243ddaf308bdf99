#include "base/string_list.h"

#include "base/random.h"
#include "base/sort.h"

/* corpus/counts_read.c keeps a flag in an id's top bit. */
enum { MAX_STRINGS = INT32_MAX - 1 };

bool strings_add(task *t, string_list *list, slice s)
{
    if (list->ends.count >= MAX_STRINGS)
        return fail_data(t, "there are more than 2,147,483,646 distinct terms or names");
    if (!array_reserve(t, &list->ends, list->ends.count + 1) || !buffer_append(t, &list->bytes, s))
        return false;
    list->ends.items[list->ends.count++] = list->bytes.count++;
    return true;
}

void strings_adopt(pool *owner, string_list *list)
{
    pool_adopt(owner, list->bytes.items);
    pool_adopt(owner, list->ends.items);
}

void strings_release(string_list *list)
{
    array_release(&list->bytes);
    array_release(&list->ends);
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

/* Sorts by the eight bytes at `offset`, and then each run of ties by the next eight. */
static void sort_from(const string_list *list, keyed *items, keyed *scratch, size_t count,
                      size_t offset)
{
    for (size_t i = 0; i < count; i++)
        items[i].key = key_at(strings_at(list, items[i].value), offset);
    sort_keyed(items, scratch, count);
    for (size_t start = 0, end; start < count; start = end) {
        for (end = start + 1; end < count && items[end].key == items[start].key;)
            end++;
        if (end - start > 1 && (items[start].key & 255))
            sort_from(list, items + start, scratch, end - start, offset + 8);
    }
}

bool strings_sorted_copy(task *t, const string_list *list, const uint32_t *is_used,
                         string_list *sorted, uint32_t **new_ids)
{
    size_t count = 0;
    uint32_t *order;
    if (!NEW(t, order, strings_count(list)) || !NEW(t, *new_ids, strings_count(list)))
        return false;
    for (uint32_t id = 0; id < strings_count(list); id++) {
        (*new_ids)[id] = NO_ID;
        if (!is_used || is_used[id])
            order[count++] = id;
    }
    keyed *items;
    if (!NEW(t, items, 2 * count))
        return false;
    for (size_t i = 0; i < count; i++)
        items[i].value = order[i];
    sort_from(list, items, items + count, count, 0);
    for (size_t i = 0; i < count; i++)
        order[i] = (uint32_t)items[i].value;
    release(items);
    if (!array_reserve(t, &sorted->ends, count) ||
        !array_reserve(t, &sorted->bytes, list->bytes.count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        (*new_ids)[order[i]] = i;
        if (!strings_add(t, sorted, strings_at(list, order[i])))
            return false;
    }
    release(order);
    return true;
}

uint32_t strings_search(const string_list *sorted, slice s)
{
    for (size_t low = 0, high = strings_count(sorted); low < high;) {
        size_t middle = low + (high - low) / 2;
        int order = slice_compare(strings_at(sorted, middle), s);
        if (order == 0)
            return (uint32_t)middle;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NO_ID;
}

typedef struct merge_cursor {
    slice head;
    size_t list, at;
} merge_cursor;

static void sift_down(merge_cursor *heap, size_t count, size_t at)
{
    merge_cursor moved = heap[at];
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        if (child + 1 < count && slice_compare(heap[child + 1].head, heap[child].head) < 0)
            child++;
        if (slice_compare(moved.head, heap[child].head) <= 0)
            break;
        heap[at] = heap[child];
    }
    heap[at] = moved;
}

bool strings_merge(task *t, const string_list *const *lists, size_t count, string_list *merged,
                   uint32_t **new_ids)
{
    merge_cursor *heap;
    size_t open = 0;
    if (!NEW(t, heap, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!NEW(t, new_ids[i], strings_count(lists[i])))
            return false;
        if (strings_count(lists[i]))
            heap[open++] = (merge_cursor){strings_at(lists[i], 0), i, 0};
    }
    for (size_t i = open / 2; i-- > 0;)
        sift_down(heap, open, i);
    for (slice last = {0}; open; sift_down(heap, open, 0)) {
        if ((!last.data || !slice_equal(last, heap->head)) && !strings_add(t, merged, heap->head))
            return false;
        last = heap->head;
        new_ids[heap->list][heap->at++] = (uint32_t)strings_count(merged) - 1;
        if (heap->at < strings_count(lists[heap->list]))
            heap->head = strings_at(lists[heap->list], heap->at);
        else
            *heap = heap[--open];
    }
    release(heap);
    return true;
}

static uint32_t *find_slot(const string_set *set, slice s, size_t hash)
{
    for (size_t at = hash;; at++) {
        uint32_t *slot = &set->slots[at & (set->slot_count - 1)];
        if (!*slot || slice_equal(strings_at(&set->list, *slot - 1), s))
            return slot;
    }
}

uint32_t string_set_find(const string_set *set, slice s)
{
    return set->slots ? *find_slot(set, s, hash_bytes(s, 0)) - 1 : NO_ID;
}

/* A failure leaves the set intact, because other threads go on adding to a shared set. */
static bool rebuild_table(task *t, string_set *set, size_t least, bool *are_distinct)
{
    size_t count = 64;
    while (count < least)
        count *= 2;
    uint32_t *slots;
    if (!NEW(t, slots, count))
        return false;
    release(set->slots);
    set->slots = slots;
    set->slot_count = count;
    *are_distinct = true;
    enum { BATCH = 64 }; /* hashed first, so that their cache misses overlap */
    for (size_t done = 0; done < strings_count(&set->list); done += BATCH) {
        size_t hashes[BATCH];
        size_t size = MIN(strings_count(&set->list) - done, BATCH);
        for (size_t i = 0; i < size; i++) {
            hashes[i] = hash_bytes(strings_at(&set->list, done + i), 0);
            __builtin_prefetch(&slots[hashes[i] & (count - 1)]);
        }
        for (size_t i = 0; i < size; i++) {
            uint32_t *slot = find_slot(set, strings_at(&set->list, done + i), hashes[i]);
            *are_distinct &= !*slot;
            *slot = (uint32_t)(done + i) + 1;
        }
    }
    return true;
}

bool string_set_index(task *t, string_set *set, bool *are_distinct)
{
    return rebuild_table(t, set, 3 * strings_count(&set->list), are_distinct);
}

bool string_set_reserve(task *t, string_set *set, size_t count)
{
    return 2 * count <= set->slot_count || rebuild_table(t, set, 2 * count, &(bool){true});
}

bool string_set_add(task *t, string_set *set, slice s, uint32_t *id)
{
    size_t count = strings_count(&set->list);
    if (!string_set_reserve(t, set, count + 1))
        return false;
    uint32_t *slot = find_slot(set, s, hash_bytes(s, 0));
    if (!*slot) {
        if (!strings_add(t, &set->list, s))
            return false;
        *slot = (uint32_t)count + 1;
    }
    *id = *slot - 1;
    return true;
}

bool extend_id_map(task *t, id_array *ids, const string_list *list, const string_set *set)
{
    if (!array_reserve(t, ids, strings_count(list) + 1))
        return false;
    for (; ids->count < strings_count(list); ids->count++)
        ids->items[ids->count] = string_set_find(set, strings_at(list, ids->count));
    return true;
}
