/* The polytope of all combinations of a basis that meet the axioms on a grid (Neu, chapter 5). The
 * axioms are listed in axioms/check/check.h. */
#pragma once

#include "axioms/exact/echelon.h"
#include "axioms/polytope/constraints.h"
#include "base/wording.h"

/* The caller fills the first two fields and zeroes the rest. polytope_clear is always due. */
typedef struct polytope {
    basis_request functions;
    axiom_rules rules;

    basis basis;
    constraints constraints;
    vector_array vertices; /* in the order of their coefficients */
    size_t facets;
    echelon span; /* of the vertices' coefficients: the reduced basis, and so the rank */
} polytope;

/* polytope_describe makes the basis and the constraints; polytope_enumerate does that and finds the
 * rest. An empty or unbounded polytope is a usage error. Both report progress. */
bool polytope_describe(task *t, polytope *p);
bool polytope_enumerate(task *t, polytope *p);
void polytope_clear(polytope *p);

/* Coefficient k of a vertex: rounded, exact, or appended as a fraction. Any thread may ask. */
double coefficient_value(const polytope *p, const vector *vertex, size_t k);
void coefficient_exact(const polytope *p, const vector *vertex, size_t k, mpq_t value);
bool coefficient_print(task *t, const polytope *p, const vector *vertex, size_t k, buffer *out);

/* Appends a row of the reduced basis as a sum: "u^2*v - 2*v^3". */
bool span_print(task *t, const polytope *p, size_t leading, buffer *out);

/* If the task ran out of memory, replaces the usual advice, which is about documents. */
void advise_on_memory(task *t, const char *how_far);
