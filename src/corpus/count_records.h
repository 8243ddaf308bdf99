/* Hash tables of counts, in which a key is a tag and some ids. For one thread at a time. */
#pragma once

#include "base/bytes.h"

/* A record is a run of 32-bit cells: a tag, `width` ids, documents, and two cells for tokens. */
enum { RECORD_TAG, RECORD_IDS };

/* The tag of an empty slot. */
enum { NO_TAG };

static inline size_t record_size(size_t width)
{
    return RECORD_IDS + width + 3;
}

static inline uint32_t record_documents(const uint32_t *record, size_t width)
{
    return record[RECORD_IDS + width];
}

static inline uint64_t record_tokens(const uint32_t *record, size_t width)
{
    uint64_t tokens;
    memcpy(&tokens, record + RECORD_IDS + width + 1, sizeof tokens);
    return tokens;
}

static inline void set_record_counts(uint32_t *record, size_t width, uint32_t documents,
                                     uint64_t tokens)
{
    record[RECORD_IDS + width] = documents;
    memcpy(record + RECORD_IDS + width + 1, &tokens, sizeof tokens);
}

typedef struct record_shard {
    uint32_t *slots;
    size_t count, slot_count;
} record_shard;

/* Records come a tag at a time, so each tag keeps to one shard, which stays in the cache. */
enum { RECORD_SHARDS = 16 };

/* The spellings of words, whose tags have the top bit, come all at once too. */
static inline size_t shard_of_tag(uint32_t tag)
{
    return tag >> 31 ? 0 : tag % RECORD_SHARDS;
}

/* All zeros is an empty one. */
typedef struct record_table {
    record_shard shards[RECORD_SHARDS];
    size_t count;
} record_table;

enum { MOST_RECORDS_AT_ONCE = 256 };

/* Adds the counts of some records to those that the table has under their keys. */
bool records_add(task *t, record_table *table, size_t width, const uint32_t *records, size_t count);

/* Allocates a copy of all the records, one after another. */
bool records_copy(task *t, const record_table *table, size_t width, uint32_t **records);

/* Replaces them with as many others, which later copies have in this order. It takes no memory, and
 * frees some. Nothing can be added afterwards. */
void records_replace(record_table *table, size_t width, const uint32_t *records);

void records_release(record_table *table);
