/* Polynomials in x and y with exact rational coefficients. */
#pragma once

#include "axioms/exact/rational.h"
#include "score/monomials.h"

/* GMP does not check its allocations, so a result past either limit is a usage error. The bits are
 * those of all coefficients together. */
enum { MOST_POLYNOMIAL_DEGREE = 64, MOST_POLYNOMIAL_BITS = 1 << 21 };

/* A zeroed struct is the polynomial 0. The last coefficient is never 0. */
typedef struct polynomial {
    mpq_t *coefficients; /* in the order of monomial_index */
    size_t count;
} polynomial;

void polynomial_clear(polynomial *p);
void polynomial_negate(polynomial *p);
unsigned polynomial_degree(const polynomial *p);
bool polynomial_equal(const polynomial *p, const polynomial *q);

/* The point (x / grid, y / grid). */
typedef struct grid_point {
    unsigned x, y, grid;
} grid_point;

void polynomial_value(mpq_t value, const polynomial *p, grid_point at);

/* The functions below replace `out`, which may be one of the operands. A sum is p + sign q. */
bool polynomial_add(task *t, polynomial *out, const polynomial *p, int sign, const polynomial *q);
bool polynomial_multiply(task *t, polynomial *out, const polynomial *p, const polynomial *q);
bool polynomial_scale(task *t, polynomial *out, const polynomial *p, mpq_t factor);
bool polynomial_power(task *t, polynomial *out, const polynomial *p, unsigned long exponent);

/* The numerator of the derivative of p/q by x, or of -p/q by y. Axiom A4 wants both to be >= 0. */
bool polynomial_slope(task *t, polynomial *out, const polynomial *p, const polynomial *q,
                      bool by_y);

/* (constant + of_x x + of_y y) / divisor */
typedef struct linear_form {
    long constant, of_x, of_y;
    unsigned long divisor;
} linear_form;

bool polynomial_linear(task *t, polynomial *out, linear_form form);

/* p(x, y) with the forms in place of x and y: {1, 0, -1, 1} and {1, -1, 0, 1} give p(1-y, 1-x). */
bool polynomial_substitute(task *t, polynomial *out, const polynomial *p, linear_form x,
                           linear_form y);
