/* The functions whose linear combinations a polytope holds, as polynomials over one denominator. */
#pragma once

#include "axioms/exact/polynomial.h"
#include "base/string_list.h"

enum { MOST_BASIS_FUNCTIONS = 100 };

typedef struct basis_request {
    unsigned degree;         /* of the monomials in x - 1/2 and y - 1/2, if there are no formulas */
    text_list formulas;      /* each may be several, separated by commas */
    const char *denominator; /* or NULL */
} basis_request;

typedef struct basis {
    size_t count;
    polynomial numerators[MOST_BASIS_FUNCTIONS];
    polynomial denominator; /* positive on the unit square, except perhaps at (0, 0) and (1, 1) */
    string_list names;      /* of the coefficients: c00, c10, ... or c1, c2, ... */
    string_list terms;      /* the functions as they are shown: u^2*v, or the user's formula */
    bool has_monomials;
} basis;

/* `out` must start zeroed. basis_clear is due even after a failure. */
bool basis_make(task *t, const basis_request *request, basis *out);
void basis_clear(basis *b);
