/* A feature block is one kind of feature in a model: the terms that one analyzer finds in one
 * field, with their weighting and their range of feature numbers. A document's vector is its blocks
 * end to end, each weighted and normalised by itself. */
#pragma once

#include "features/sparse_vector.h"
#include "features/weighting.h"
#include "text/analyzer.h"

typedef struct feature_block {
    text_settings settings; /* the field and the analyzer */
    weighting weighting;
    uint32_t first;   /* the number of its first feature */
    string_set terms; /* a term's id plus `first` is its feature */
    double *factors;  /* by id, if the weighting has any: idf or BNS, in single precision */
} feature_block;

/* A model's blocks: at least one, with consecutive ranges of features from 0. */
typedef ARRAY(feature_block) block_array;

size_t feature_count(const block_array *blocks);

/* Returns the feature's term, with a NUL after it. `feature_id` must be below feature_count. */
slice feature_term(const block_array *blocks, size_t feature_id);

/* Appends the analyzer's latest terms with their counts, in the order in which they first occur.
 * `scratch` starts empty, and is kept between calls. */
bool count_terms(task *t, const analyzer *a, id_array *scratch, entry_array *out);

/* One thread's workspace for making a document's vector. It starts as zeros. */
typedef struct weighted_vector {
    entry_array entries;
    ARRAY(weighted_term) scratch;
} weighted_vector;

/* Appends the block's part of the vector. `id_of` takes the terms of `counts` to the block's ids,
 * or to NO_ID for those that it lacks. */
bool append_block(task *t, const feature_block *b, const uint32_t *id_of, sparse_vector counts,
                  weighted_vector *out);
