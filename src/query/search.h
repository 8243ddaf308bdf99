/* Ranks documents by the likelihood of a query under their smoothed unigram models (Ponte and
 * Croft, 1998; Zhai and Lafferty, 2001). */
#pragma once

#include "query/findings.h"
#include "read/data.h"

/* Of the documents that have a term of the query. Each `text` is a passage. */
bool search_documents(task *t, slice query, const termsift_data *data, findings *result);
