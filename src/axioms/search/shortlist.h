/* One fold of one class, cut down to the terms that some convex combination of the vertices could
 * rank among its first K. It gives a polynomial the f1_mean that `compare` would, in microseconds.
 */
#pragma once

#include "axioms/polytope/polytope.h"
#include "evaluate/criteria.h"
#include "select/selector.h"

typedef struct shortlist {
    size_t K, columns;
    double prior_odds;
    real_array monomials;     /* of each term's x and y, in the order of poly: */
    ARRAY(bayes_term) fitted; /* by term */
    incidence test;
} shortlist;

/* From a selector that is open on the training documents. */
bool shortlist_make(task *t, selector *s, const sides *test, const vertex_matrix *vertices,
                    size_t K, shortlist *out);

/* One thread's scratch space. It starts as zeros. */
typedef struct shortlist_judge {
    top_terms top;
    partition partition;
    real_array evidence; /* by pattern */
} shortlist_judge;

bool shortlist_f1(task *t, const shortlist *list, const double *coefficients, shortlist_judge *j,
                  double *f1_mean);
