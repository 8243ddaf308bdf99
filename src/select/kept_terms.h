/* Chooses the vocabulary of an exported matrix or of a classifier. */
#pragma once

#include "select/selection.h"

/* Appends the terms that the request selects, in byte order, each with its idf. With k = 0 these
 * are all terms that pass --min-df and --max-df. */
bool keep_terms(task *t, const matrix *m, const selection_request *request, string_set *terms,
                real_array *idf);

/* For k > 0: sets is_kept[term] for the selected terms, and fails if there are none. `fell_back`
 * tells whether FALLBACK_METHOD chose them. */
bool mark_selected(task *t, const dataset *d, const selection_request *request, bool *is_kept,
                   bool *fell_back);
