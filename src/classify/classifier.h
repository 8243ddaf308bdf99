/* From the counts of a document's terms to its scores. */
#pragma once

#include "corpus/weighting.h"
#include "learn/learner.h"

typedef struct classifier {
    size_t features;
    weighting weighting;
    double *factors; /* by feature, if the weighting has any: idf or BNS, in single precision */
    predictor predictor;
} classifier;

void classifier_adopt(pool *owner, classifier *c);

/* One thread's room. It starts as zeros. */
typedef struct classifying {
    ARRAY(weighted_term) weighted;
    ARRAY(matrix_entry) vector; /* of the latest document */
    scoring scoring;
} classifying;

/* Leaves in `weighted` the terms to which `feature_of` gives a number other than NO_ID. */
bool weigh_document(task *t, const classifier *c, const uint32_t *feature_of, sparse_vector terms,
                    classifying *room);

/* Leaves the classes' scores in the room's `scoring`. */
bool score_document(task *t, const classifier *c, const uint32_t *feature_of, sparse_vector terms,
                    classifying *room);

static inline sparse_vector terms_of_row(const matrix_row *row)
{
    return (sparse_vector){row->entries, row->entry_count};
}
