/* Ranks documents by the likelihood of a query under their smoothed unigram models (Ponte and
 * Croft, 1998; Zhai and Lafferty, 2001). */
#pragma once

#include "read/data.h"

/* A document that a job picked out. Its slices last as long as the job. */
typedef struct found_document {
    slice name, kept, text;
    uint64_t record; /* from 1 */
    double score;
} found_document;

typedef struct findings {
    ARRAY(found_document) documents; /* the best first */
    string_list kept_names;
} findings;

/* Of the documents that have a term of the query. Each `text` is a passage. */
bool search_documents(task *t, slice query, const termsift_data *data, findings *result);
