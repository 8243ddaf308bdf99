#include "base/string_list.h"

#include "base/random.h"

bool fail_too_many_strings(task *t)
{
    return fail_data(t, "there are more than 2,147,483,646 distinct terms or names");
}

bool strings_add(task *t, string_list *list, slice s)
{
    if (list->ends.count >= MOST_STRINGS)
        return fail_too_many_strings(t);
    if (!array_reserve(t, &list->ends, list->ends.count + 1) || !buffer_append(t, &list->bytes, s))
        return false;
    list->ends.items[list->ends.count++] = list->bytes.count++;
    return true;
}

bool strings_allocate(task *t, string_list *list, string_place *parts, size_t count)
{
    string_place end = {0};
    for (size_t i = 0; i < count; i++) {
        string_place size = parts[i];
        parts[i] = end;
        end = (string_place){end.id + size.id, end.offset + size.offset};
    }
    if (end.id > MOST_STRINGS)
        return fail_too_many_strings(t);
    if (!array_reserve(t, &list->ends, end.id) ||
        !array_reserve(t, &list->bytes, end.offset + STRINGS_SLACK))
        return false;
    list->ends.count = end.id;
    list->bytes.count = end.offset;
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
    if (!NEW_TABLE(t, slots, count))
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
