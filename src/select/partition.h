/* Groups documents by their pattern: the subset of the terms added so far that they contain. Two
 * documents are separated exactly when their patterns differ, so the separated pairs can be counted
 * without visiting any pair. */
#pragma once

#include "select/incidence.h"

static inline side_counts side_counts_of(const incidence *in, uint32_t term)
{
    uint32_t a = in->in_class.items[term];
    return (side_counts){a, (uint32_t)documents_with(in, term).count - a};
}

typedef struct pattern {
    uint32_t in_class, in_rest;
    side_counts moving; /* this and `split` are scratch for partition_add */
    uint32_t split;
} pattern;

/* A pattern that has the latest term. `parent` is the pattern that it split from, or the pattern
 * itself if all its documents have the term. */
typedef struct pattern_origin {
    uint32_t pattern, parent;
} pattern_origin;

/* Starts as zeros, and may be reused. */
typedef struct partition {
    const incidence *incidence;
    id_array pattern_of; /* by document */
    ARRAY(pattern) patterns;
    ARRAY(pattern_origin) with_latest_term;
    uint64_t separated; /* pairs of a document in the class and one in the rest */
} partition;

/* Starts with a single pattern. */
bool partition_begin(task *t, partition *p, const incidence *in);

/* Splits the patterns by the term, in time linear in the term's documents. */
void partition_add(partition *p, uint32_t term);
void partition_release(partition *p);
