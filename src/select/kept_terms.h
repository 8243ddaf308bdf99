/* The columns of a matrix that is made for others. */
#pragma once

#include "select/selection.h"

/* Those that the request chooses, or with a k of 0 all that --min-df and --max-df leave; in byte
 * order, each with its idf. */
bool keep_terms(task *t, const matrix *m, const selection_request *request, string_set *terms,
                real_array *idf);

/* Marks the terms that a request with some k chooses, and fails if there are none. `fell_back`
 * tells whether FALLBACK_METHOD chose them. */
bool mark_selected(task *t, const dataset *d, const selection_request *request, bool *is_kept,
                   bool *fell_back);
