#include "corpus/count_records.h"

#include "base/string_list.h"
#include "simd/dispatch.h"

/* The order of the slots is that of the hashes, so growing reads and writes in sequence. */
ALWAYS_INLINE uint32_t *home_of(const record_shard *shard, size_t width, const uint32_t *record)
{
    uint64_t hash = (record[RECORD_TAG] | (uint64_t)record[RECORD_IDS] << 32) * 0x9E3779B97F4A7C15U;
    for (size_t i = 1; i < width; i++)
        hash = (hash ^ hash >> 32 ^ record[RECORD_IDS + i]) * 0xC2B2AE3D27D4EB4FU;
    hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15U;
    return shard->slots + ((hash >> 32) * shard->slot_count >> 32) * record_size(width);
}

/* Probes from `slot` on. Returns whether the record is new. */
ALWAYS_INLINE bool add_from(const record_shard *shard, size_t width, const uint32_t *record,
                            uint32_t *slot)
{
    for (;;) {
        uint32_t differing = 0;
        for (size_t i = 0; i < RECORD_IDS + width; i++)
            differing |= slot[i] ^ record[i];
        if ((uint64_t)differing * slot[RECORD_TAG] == 0) /* one branch for "the same, or empty" */
            break;
        slot += record_size(width);
        slot = slot == shard->slots + shard->slot_count * record_size(width) ? shard->slots : slot;
    }
    bool is_new = slot[RECORD_TAG] == NO_TAG;
    for (size_t i = 0; i < RECORD_IDS + width; i++)
        slot[i] = record[i];
    set_record_counts(slot, width, record_documents(slot, width) + record_documents(record, width),
                      record_tokens(slot, width) + record_tokens(record, width));
    return is_new;
}

/* Copies the records without the gaps. `out` may be the slots themselves. */
ALWAYS_INLINE void pack(const record_shard *shard, size_t width, uint32_t *out)
{
    size_t size = record_size(width);
    const uint32_t *slot = shard->slots;
    for (size_t done = 0; done < shard->count * size; slot += size) {
        bool is_taken = slot[RECORD_TAG] != NO_TAG;
        memmove(out + done, slot, size * sizeof *slot);
        done += size * is_taken;
    }
}

/* A shard stays at most three quarters full. While it is small, it grows in larger steps. */
ALWAYS_INLINE bool make_room(task *t, record_shard *shard, size_t width, size_t more)
{
    enum { SMALL = 64 };
    size_t needed = shard->count + more;
    if (4 * needed < 3 * shard->slot_count)
        return true;
    record_shard grown = {.count = shard->count, .slot_count = 2 * (needed + MIN(needed, SMALL))};
    if (grown.slot_count > UINT32_MAX)
        return fail_too_many_strings(t);
    if (!NEW_TABLE(t, grown.slots, grown.slot_count * record_size(width)))
        return false;
    pack(shard, width, shard->slots);
    for (size_t i = 0; i < shard->count; i++) {
        const uint32_t *record = shard->slots + i * record_size(width);
        add_from(&grown, width, record, home_of(&grown, width, record));
    }
    release(shard->slots);
    *shard = grown;
    return true;
}

/* Two loops, so that the cache misses of many records overlap. */
ALWAYS_INLINE bool add_run(task *t, record_table *table, size_t width, const uint32_t *records,
                           size_t count)
{
    record_shard *shard = &table->shards[shard_of_tag(records[RECORD_TAG])];
    if (!make_room(t, shard, width, count))
        return false;
    record_shard own = *shard; /* a copy can stay in registers */
    uint32_t *homes[MOST_RECORDS_AT_ONCE];
    for (size_t i = 0; i < count; i++) {
        homes[i] = home_of(&own, width, records + i * record_size(width));
        __builtin_prefetch(homes[i], 1);
        __builtin_prefetch(homes[i] + 2 * record_size(width) - 1, 1);
    }
    size_t added = 0;
    for (size_t i = 0; i < count; i++)
        added += add_from(&own, width, records + i * record_size(width), homes[i]);
    shard->count += added;
    table->count += added;
    return true;
}

ALWAYS_INLINE bool add(task *t, record_table *table, size_t width, const uint32_t *records,
                       size_t count)
{
    size_t size = record_size(width);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && shard_of_tag(records[end * size + RECORD_TAG]) ==
                                  shard_of_tag(records[start * size + RECORD_TAG]))
            end++;
        if (!add_run(t, table, width, records + start * size, end - start))
            return false;
    }
    return true;
}

bool records_add(task *t, record_table *table, size_t width, const uint32_t *records, size_t count)
{
    return width == 1   ? add(t, table, 1, records, count)
           : width == 2 ? add(t, table, 2, records, count)
                        : add(t, table, width, records, count);
}

bool records_copy(task *t, const record_table *table, size_t width, uint32_t **records)
{
    if (!NEW(t, *records, table->count * record_size(width)))
        return false;
    uint32_t *out = *records;
    for (const record_shard *shard = table->shards; shard < table->shards + RECORD_SHARDS;
         shard++) {
        if (width == 1)
            pack(shard, 1, out);
        else if (width == 2)
            pack(shard, 2, out);
        else
            pack(shard, width, out);
        out += shard->count * record_size(width);
    }
    return true;
}

void records_replace(record_table *table, size_t width, const uint32_t *records)
{
    size_t done = 0;
    for (record_shard *shard = table->shards; shard < table->shards + RECORD_SHARDS; shard++) {
        shard->count = MIN(shard->slot_count, table->count - done);
        if (shard->count) {
            memcpy(shard->slots, records + done * record_size(width),
                   shard->count * record_size(width) * sizeof *records);
        } else {
            release(shard->slots);
            *shard = (record_shard){0};
        }
        done += shard->count;
    }
}

void records_release(record_table *table)
{
    for (size_t i = 0; i < RECORD_SHARDS; i++)
        release(table->shards[i].slots);
    *table = (record_table){0};
}
