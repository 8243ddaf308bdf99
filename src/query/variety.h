/* Labels for documents that are alike teach a model the same thing (Brinker, 2003). So a sheet is
 * filled from a shortlist of the least sure, with those that differ most. */
#pragma once

#include "query/candidates.h"

size_t shortlist_length(size_t wanted);

/* Adds up to `wanted` of the list's documents to the result, in the list's order. */
bool choose_varied(task *t, const candidate_list *list, size_t wanted, findings *result);
