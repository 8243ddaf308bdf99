/* The documents with the lowest scores, of which no two are near-copies. */
#pragma once

#include "base/sort.h"
#include "query/findings.h"

/* It is one allocation, which starts with this. */
typedef struct candidate {
    found_document document;
    uint64_t fingerprint; /* of its set of terms; it also breaks ties */
    size_t term_count;
    uint32_t terms[]; /* their hashes, in rising order */
} candidate;

/* It starts as zeros but for `room`, which is twice what is needed, since a newcomer may displace
 * several of its copies. */
typedef struct candidate_list {
    size_t room;
    ARRAY(candidate *) candidates; /* in order */
    bool has_bar;
    double bar; /* no higher score will ever enter */
} candidate_list;

/* `hashes` are the keys, in rising order. */
candidate *candidate_new(task *t, found_document d, const keyed_array *hashes,
                         uint64_t fingerprint);

/* Jaccard's index: of the terms that either has, the share that both have. */
double likeness(const candidate *a, const candidate *b);

/* Takes the candidate over. */
bool candidates_offer(task *t, candidate_list *list, candidate *n);

/* Whether it was there. */
bool candidates_remove(candidate_list *list, uint64_t fingerprint);
