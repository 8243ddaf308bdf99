/* The polytope of the functions that meet the axioms on a grid (Neu 2012, chapter 5). */
#pragma once

#include "axioms/exact/echelon.h"
#include "axioms/polytope/constraints.h"
#include "base/wording.h"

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

/* The rest is for `axioms vertices`, in any basis. */

/* All zeros but for the first two fields, and polytope_clear is due whatever happens. */
typedef struct polytope {
    basis_request functions;
    axiom_rules rules;

    basis basis;
    constraints constraints;
    vector_array vertices; /* in the order of their coefficients */
    size_t facets;
    echelon span; /* of the vertices' coefficients: the reduced basis, and so the rank */
} polytope;

/* Only the basis and the constraints; or all. Having no vertices, or no end, is a usage error. */
bool polytope_describe(task *t, polytope *p);
bool polytope_enumerate(task *t, polytope *p);
void polytope_clear(polytope *p);

/* These two may run on any thread. The second appends an exact fraction. */
double coefficient_value(const polytope *p, const vector *vertex, size_t k);
bool coefficient_print(task *t, const polytope *p, const vector *vertex, size_t k, buffer *out);

/* Appends a row of the reduced basis as a sum: "u^2*v - 2*v^3". */
bool span_print(task *t, const polytope *p, size_t leading, buffer *out);

/* "1 vertex", "1,338 vertices" */
phrase counted_vertices(size_t count);

/* Replaces the pool's advice, which is about documents, if the task ran out of memory. */
void advise_on_memory(task *t, const char *how_far);
