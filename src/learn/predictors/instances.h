/* Predictors that keep training documents: nearest neighbours, and SVMs with a kernel. The weights
 * are the documents' inverted index. Each document votes for some outputs, as strongly as it
 * resembles the one that is scored. An explanation is an entry's value times the score's slope. */
#pragma once

#include "learn/predictors/predictor.h"

enum { MOST_KERNEL_DEGREE = 10, MOST_NEIGHBOURS = 10000 };

/* How the dot product of two documents becomes their similarity. */
typedef struct similarity {
    const predictor_type *type; /* neighbour_type, polynomial_type or rbf_type */
    uint32_t order;             /* the number of neighbours, or the polynomial's degree */
    float gamma, coef0;         /* of a kernel */
} similarity;

/* Completes a begun predictor. `votes` has a vector for each output, by place in `documents`. */
bool instance_predictor_make(task *t, predictor *p, similarity by, const sparse_vector *documents,
                             size_t count, const sparse_vector *votes);
