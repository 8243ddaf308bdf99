/* Turns the axioms into linear conditions on the coefficients of a basis. Solving the equations
 * leaves some coefficients free. A point z holds their numerators, and their denominator in
 * z[0]. */
#pragma once

#include "axioms/exact/vectors.h"
#include "axioms/polytope/basis.h"

typedef struct axiom_rules {
    unsigned last_axiom, grid; /* A4 is imposed at the multiples of 1 / grid */
    const char *a5_weight;     /* w in mu(x, y) = -w mu(y, x) for x < y, or NULL for 1 */
    bool a6_on_grid;
} axiom_rules;

typedef struct constraints {
    vector_space space;

    /* z[i] stands for coefficient free[i], in rising order; free[0] is unused. Every other
     * coefficient depends only on earlier ones, so points sort as their coefficients do. */
    size_t free[MOST_BASIS_FUNCTIONS + 1];

    /* Coefficient k is (maps[k] . z) / (z[0] d), where d > 0 is one extra entry of maps[k]. */
    vector *maps[MOST_BASIS_FUNCTIONS];

    vector_array rows; /* z[0] >= 0, and then the distinct inequalities of A4 */
    bool is_weighted;  /* A5's weight is not 1 */
    bool has_solution; /* the equations are consistent; if not, the fields above are empty */
} constraints;

/* `out` must start zeroed. space_clear is due on its space even after a failure. */
bool constraints_make(task *t, const basis *b, const axiom_rules *rules, constraints *out);

/* equations.c: the first step of constraints_make, which fills everything but the rows. */
bool solve_equations(task *t, const basis *b, const axiom_rules *rules, constraints *out);
