/* Ranks documents by the likelihood of a query under their smoothed unigram models (Ponte and
 * Croft, 1998; Zhai and Lafferty, 2001). */
#pragma once

#include "query/findings.h"
#include "read/input.h"
#include "text/settings.h"

typedef struct search_request {
    text_request terms;
    size_t results;
    double lambda, dirichlet; /* Jelinek-Mercer smoothing is used if `dirichlet` is NAN */
} search_request;

/* Ranks only the documents that have a term of the query. Each `text` found is a passage. */
bool search_documents(task *t, slice query, const search_request *request, const input *in,
                      findings *result);
