/* The documents that `search` or `suggest` picked out. */
#pragma once

#include "base/string_list.h"

/* Its slices last as long as the job. */
typedef struct found_document {
    slice name, kept, text;
    uint64_t record; /* from 1 */
    double score;
    slice guess; /* of `suggest`: the model's labels, each followed by a NUL */
} found_document;

typedef struct findings {
    ARRAY(found_document) documents; /* the best first */
    string_list kept_names;
} findings;
