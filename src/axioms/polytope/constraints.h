/* The axioms as linear conditions on the coefficients of a basis. The equations are solved, which
 * leaves z: a common denominator z[0], and the numerators of the free coefficients. */
#pragma once

#include "axioms/exact/vectors.h"
#include "axioms/polytope/basis.h"

typedef struct axiom_rules {
    unsigned last_axiom, grid;
    const char *a5_weight; /* or NULL */
    bool a6_on_grid;
} axiom_rules;

typedef struct constraints {
    vector_space space;

    /* z[i] stands for the coefficient free[i]; these rise, and free[0] means nothing. Any other
     * coefficient depends only on earlier ones, so points sort as their coefficients do. */
    size_t free[MOST_BASIS_FUNCTIONS + 1];

    /* Coefficient k is maps[k] . z over z[0] and the map's one further entry, which is positive. */
    vector *maps[MOST_BASIS_FUNCTIONS];

    vector_array rows; /* z[0] >= 0, and then the distinct inequalities of A4 */
    bool is_weighted;  /* A5's weight is not 1 */
    bool has_solution; /* of the equations; if not, there is nothing else */
} constraints;

/* `out` is all zeros at first, and space_clear is due either way. */
bool constraints_make(task *t, const basis *b, const axiom_rules *rules, constraints *out);

/* equations.c: all but the rows. */
bool solve_equations(task *t, const basis *b, const axiom_rules *rules, constraints *out);
