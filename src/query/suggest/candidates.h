/* The shortlist of `suggest`: the documents with the lowest scores, of which no two are
 * near-copies. Labels for similar documents teach a model the same thing (Brinker, 2003), so the
 * final choice takes those on the shortlist that differ most. */
#pragma once

#include "base/sort.h"
#include "query/findings.h"

/* A candidate, its terms and its texts are one allocation. */
typedef struct candidate {
    found_document document;
    uint64_t fingerprint; /* of its set of terms; it also breaks ties */
    size_t term_count;
    uint32_t terms[]; /* their hashes, in rising order */
} candidate;

/* Set `capacity` and zero the rest. It should be twice what is needed, since a new candidate may
 * displace several near-copies. */
typedef struct candidate_list {
    size_t capacity;
    ARRAY(candidate *) candidates; /* in order */
    bool has_cutoff;
    double cutoff; /* set once the list has been full: no higher score will ever enter */
} candidate_list;

/* Copies the document. The keys of `hashes` are its terms' hashes, in rising order. */
candidate *candidate_new(task *t, found_document d, const keyed_array *hashes,
                         uint64_t fingerprint);

/* The list takes ownership, and frees the candidate if it does not qualify. */
bool candidates_offer(task *t, candidate_list *list, candidate *n);

/* Returns whether the list had a candidate with this fingerprint. */
bool candidates_remove(candidate_list *list, uint64_t fingerprint);

/* How many candidates choose_varied considers in order to choose `wanted`. */
size_t shortlist_length(size_t wanted);

/* Adds up to `wanted` of the list's documents to the result, in the list's order. */
bool choose_varied(task *t, const candidate_list *list, size_t wanted, findings *result);
