#include "base/sort.h"

enum { SHORT_RUN = 32 };

static void insertion_sort(keyed *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        keyed item = items[i];
        size_t at = i;
        for (; at > 0 && items[at - 1].key > item.key; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

/* Radix sort, from the highest eight bits in which the keys differ. */
void sort_keyed(keyed *items, keyed *scratch, size_t count)
{
    if (count <= SHORT_RUN) {
        insertion_sort(items, count);
        return;
    }
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++)
        differing |= items[i].key ^ items[0].key;
    if (!differing)
        return;
    int shift = MAX(56 - __builtin_clzll(differing), 0);

    size_t ends[256] = {0};
    for (size_t i = 0; i < count; i++)
        ends[items[i].key >> shift & 255]++;
    for (size_t digit = 0, start = 0; digit < 256; digit++) {
        size_t size = ends[digit];
        ends[digit] = start;
        start += size;
    }
    for (size_t i = 0; i < count; i++)
        scratch[ends[items[i].key >> shift & 255]++] = items[i];
    memcpy(items, scratch, count * sizeof *items);
    for (size_t digit = 0, start = 0; shift && digit < 256; start = ends[digit++])
        if (ends[digit] - start > 1)
            sort_keyed(items + start, scratch, ends[digit] - start);
}

bool keyed_array_sort(task *t, keyed_array *array)
{
    if (!array_reserve(t, array, 2 * array->count + 1))
        return false;
    sort_keyed(array->items, array->items + array->count, array->count);
    return true;
}
