/* One fold of one class, cut down to the terms that some convex combination of the vertices could
 * rank among the first K. It gives a polynomial the same f1_mean as `compare`, in microseconds. */
#pragma once

#include "evaluate/criteria.h"
#include "select/selector.h"

/* A row for each vertex of a polytope, and a column for each coefficient in the order of poly:. */
typedef struct vertex_matrix {
    double *values;
    size_t rows, columns;
} vertex_matrix;

typedef struct shortlist {
    size_t K, columns;
    double prior_odds;
    real_array monomials;     /* of each term's x and y, in the order of poly: */
    ARRAY(bayes_term) fitted; /* by term */
    incidence test;
} shortlist;

/* The selector must be open on the training documents. The shortlist lies in the task's pool. */
bool shortlist_make(task *t, selector *s, const sides *test, const vertex_matrix *vertices,
                    size_t K, shortlist *out);

/* One thread's workspace for shortlist_f1. It starts zeroed. */
typedef struct shortlist_workspace {
    top_terms top;
    partition partition;
    real_array evidence; /* by pattern */
} shortlist_workspace;

bool shortlist_f1(task *t, const shortlist *list, const double *coefficients,
                  shortlist_workspace *j, double *f1_mean);
