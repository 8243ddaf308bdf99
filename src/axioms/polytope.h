/* The polytope of the functions that meet the axioms on a grid (Neu 2012, chapter 5). */
#pragma once

#include "base/task.h"

/* The polynomials of a degree, with no denominator and exact symmetries. */
typedef struct polytope_request {
    unsigned last_axiom; /* 4, 5 or 6 */
    unsigned degree, grid;
} polytope_request;

/* A row for each vertex, in the order of `axioms vertices`; a column for each coefficient, in the
 * order of poly:. */
typedef struct vertex_matrix {
    double *values;
    size_t rows, columns;
} vertex_matrix;

/* In the task's pool. An unbounded polytope is a usage error that says so. It reports progress, and
 * gives no notices. */
bool polytope_vertices(task *t, polytope_request request, vertex_matrix *out);
