/* One fold of one class, cut down to the terms that some convex combination of the vertices could
 * rank among the first K. It gives a polynomial the same f1_mean as `compare`, in microseconds. */
#pragma once

#include "axioms/search/bayes_trial.h"
#include "select/selector.h"

/* A row for each vertex of a polytope, and a column for each coefficient in the order of poly:. */
typedef struct vertex_matrix {
    double *values;
    size_t rows, columns;
} vertex_matrix;

typedef struct shortlist {
    size_t K, columns;
    double prior_odds;
    double T, F;              /* the training documents, as smoothed for a score */
    real_array monomials;     /* of each term's x and y, in the order of poly: */
    ARRAY(bayes_term) fitted; /* by term */
    incidence test;
} shortlist;

/* The selector must be open on the training documents. The shortlist lies in the task's pool. With
 * `has_two_sides` it also has the terms that the opposite of a combination could rank first. */
bool shortlist_make(task *t, selector *s, const sides *test, const vertex_matrix *vertices,
                    bool has_two_sides, size_t K, shortlist *out);

typedef double merit_function(const void *candidate, const shortlist *list, uint32_t term);

/* The candidate is its coefficients. */
merit_function merit_of_polynomial;

/* One thread's workspace for shortlist_f1. It starts zeroed. */
typedef struct shortlist_workspace {
    top_terms top;
    bayes_trial trial;
} shortlist_workspace;

bool shortlist_f1(task *t, const shortlist *list, merit_function *merit, const void *candidate,
                  shortlist_workspace *j, double *f1_mean);
