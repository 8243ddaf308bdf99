#include "corpus/count_records.h"

#include "base/string_list.h"
#include "simd/dispatch.h"

/* The order of the slots is that of the hashes, so growing reads and writes in sequence. */
ALWAYS_INLINE uint32_t *home_of(const record_table *table, size_t width, const uint32_t *record)
{
    uint64_t hash = (record[RECORD_TAG] | (uint64_t)record[RECORD_IDS] << 32) * 0x9E3779B97F4A7C15U;
    for (size_t i = 1; i < width; i++)
        hash = (hash ^ hash >> 32 ^ record[RECORD_IDS + i]) * 0xC2B2AE3D27D4EB4FU;
    hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15U;
    return table->slots + ((hash >> 32) * table->slot_count >> 32) * record_size(width);
}

ALWAYS_INLINE void add_from(record_table *table, size_t width, const uint32_t *record,
                            uint32_t *slot)
{
    for (const uint32_t *end = table->slots + table->slot_count * record_size(width);;) {
        uint32_t differing = 0;
        for (size_t i = 0; i < RECORD_IDS + width; i++)
            differing |= slot[i] ^ record[i];
        if ((uint64_t)differing * slot[RECORD_TAG] == 0) /* one branch for "the same, or empty" */
            break;
        slot += record_size(width);
        slot = slot == end ? table->slots : slot;
    }
    table->count += slot[RECORD_TAG] == NO_TAG;
    for (size_t i = 0; i < RECORD_IDS + width; i++)
        slot[i] = record[i];
    set_record_counts(slot, width, record_documents(slot, width) + record_documents(record, width),
                      record_tokens(slot, width) + record_tokens(record, width));
}

ALWAYS_INLINE void pack(const record_table *table, size_t width)
{
    size_t size = record_size(width);
    uint32_t *slots = table->slots;
    for (size_t from = 0, to = 0; to < table->count * size; from += size) {
        bool is_taken = slots[from + RECORD_TAG] != NO_TAG;
        for (size_t i = 0; i < size; i++)
            slots[to + i] = slots[from + i];
        to += size * is_taken;
    }
}

/* The table stays at most three quarters full. While it is small, it grows in larger steps. */
ALWAYS_INLINE bool make_room(task *t, record_table *table, size_t width, size_t more)
{
    enum { SMALL = 1024 };
    size_t needed = table->count + more;
    if (4 * needed < 3 * table->slot_count)
        return true;
    record_table grown = {.slot_count = 2 * needed + 2 * MIN(needed, SMALL)};
    if (grown.slot_count > UINT32_MAX)
        return fail_too_many_strings(t);
    if (!NEW_TABLE(t, grown.slots, grown.slot_count * record_size(width)))
        return false;
    pack(table, width);
    for (size_t i = 0; i < table->count; i++) {
        const uint32_t *record = table->slots + i * record_size(width);
        add_from(&grown, width, record, home_of(&grown, width, record));
    }
    release(table->slots);
    *table = grown;
    return true;
}

/* Two loops, so that the cache misses of many records overlap. */
ALWAYS_INLINE bool add(task *t, record_table *table, size_t width, const uint32_t *records,
                       size_t count)
{
    if (!make_room(t, table, width, count))
        return false;
    record_table own = *table; /* a copy can stay in registers */
    uint32_t *homes[MOST_RECORDS_AT_ONCE];
    for (size_t i = 0; i < count; i++) {
        homes[i] = home_of(&own, width, records + i * record_size(width));
        __builtin_prefetch(homes[i], 1);
        __builtin_prefetch(homes[i] + 2 * record_size(width) - 1, 1);
    }
    for (size_t i = 0; i < count; i++)
        add_from(&own, width, records + i * record_size(width), homes[i]);
    *table = own;
    return true;
}

bool records_add(task *t, record_table *table, size_t width, const uint32_t *records, size_t count)
{
    return width == 1   ? add(t, table, 1, records, count)
           : width == 2 ? add(t, table, 2, records, count)
                        : add(t, table, width, records, count);
}

void records_pack(record_table *table, size_t width)
{
    if (width == 1)
        pack(table, 1);
    else if (width == 2)
        pack(table, 2);
    else
        pack(table, width);
}

void records_release(record_table *table)
{
    release(table->slots);
    *table = (record_table){0};
}
