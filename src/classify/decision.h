/* A model's scores as decision values, whose 0 is where its answer changes. */
#pragma once

#include "classify/model.h"
#include "corpus/sparse_rows.h"

/* Of two classes that exclude each other, only the lead of one over the other counts. */
static inline bool is_two_sided(const termsift_model *m)
{
    return m->calibration.classes == 2 && !m->calibration.is_multilabel;
}

/* A class's score; of two sides, half of its lead, which for an SVM is the same. */
static inline double own_score(const termsift_model *m, const double *scores, size_t class)
{
    return is_two_sided(m) ? (scores[class] - scores[!class]) / 2 : scores[class];
}

/* By class: the own_score from which it is given. All zeros where the highest of more than two
 * scores wins. NULL on failure. */
double *find_boundaries(task *t, const termsift_model *m);

/* The decision values as a linear function: a row for each term, then one of constants, with a
 * column for each class. Fails for a model that has no such function. */
bool linear_weights(task *t, const termsift_model *m, sparse_rows *rows);
