/* Counts in pieces, for Spark. A shard has the terms whose hash leaves one remainder, its index,
 * with the token totals of all terms. A digest is a shard that covers all documents and has been
 * narrowed to the terms that may be selected. */
#pragma once

#include "corpus/counts.h"
#include "read/notes.h"

enum { MOST_SHARDS = 1 << 16 };

typedef struct shard {
    size_t index, shard_count;
    counts counts;
    whole_corpus whole;
    notes notes; /* only at index 0, and without places */

    uint64_t request;       /* for a digest, a hash of the options that narrowed it; else 0 */
    uint64_t omitted_terms; /* the number that narrowing removed */
} shard;

size_t shard_of_term(slice term, size_t shard_count);

/* Copies each term's counts to parts[part_of[term]], or to none for NO_ID. The parts start as
 * zeros, and share the settings and the class names of `c`. */
bool counts_partition(task *t, const counts *c, const uint32_t *part_of, counts *parts,
                      size_t count);

/* Splits the counts into a new array of shards. */
bool shards_split(task *t, const counts *c, const notes *n, size_t shard_count, shard **shards);

/* Adds up shards of one index and different documents. Consumes the parts. */
bool shards_merge(task *t, shard *parts, size_t count, shard *sum);

/* Joins one digest of each index, all of the same documents. Consumes the parts. */
bool shards_join(task *t, shard *parts, size_t count, shard *all);

/* Gives the notices and errors about the whole corpus that counts_read would give. */
bool shard_report(task *t, const input *in, const shard *all);

/* Sorts the histogram, and adds up the bins of equal tables. */
bool histogram_compact(task *t, table_histogram *histogram);

/* Whether the shard's own tokens are consistent with the totals of all terms. */
bool shard_totals_fit(const shard *s);

bool shard_write(task *t, const shard *s, buffer *bytes);
bool shard_parse(task *t, const char *name, slice bytes, shard *s);
