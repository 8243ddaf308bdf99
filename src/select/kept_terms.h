/* The columns of a matrix that is made for others. */
#pragma once

#include "select/selection.h"

/* Those that -k chooses, or else all that --min-df and --max-df leave; in byte order. */
bool keep_terms(task *t, const matrix *m, const selection_request *request, string_set *terms,
                real_array *idf);
