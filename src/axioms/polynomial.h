/* Exact polynomials in x and y, and formulas as ratios of two.
 *
 * GMP's memory belongs to no pool, so whatever is filled here must be cleared, after a failure too.
 * GMP does not check its allocations either: the limits below keep them small. */
#pragma once

#include "score/formula.h"

#include <stdio.h> /* before gmp.h, which otherwise leaves out its functions on streams */

#include <gmp.h>

/* A result past either limit is a usage error. The bits are those of all coefficients together. */
enum { MOST_POLYNOMIAL_DEGREE = 64, MOST_POLYNOMIAL_BITS = 1 << 21 };

/* `count` zeros, or NULL. rationals_free accepts NULL. */
mpq_t *rationals_new(task *t, size_t count);
void rationals_free(mpq_t *numbers, size_t count);

/* A decimal such as -1.5e-3, or a fraction of two. False if it is neither, or is too long. */
bool rational_parse(slice text, mpq_t value);

/* Appends "-3/4", or "2". */
bool rational_print(task *t, buffer *out, const mpq_t value);

/* The order of poly: is 1, x, y, x^2, xy, y^2, ... */
static inline size_t monomial_index(unsigned i, unsigned j)
{
    return (size_t)(i + j) * (i + j + 1) / 2 + j;
}

static inline size_t monomial_count(unsigned degree)
{
    return monomial_index(degree + 1, 0);
}

/* Steps x^i y^j on to the next monomial. */
static inline void monomial_next(unsigned *i, unsigned *j)
{
    unsigned degree = *i + *j + !*i;
    *j = *i ? *j + 1 : 0;
    *i = degree - *j;
}

/* All zeros is the polynomial 0. The last of the `count` coefficients is not 0. */
typedef struct polynomial {
    mpq_t *coefficients;
    size_t count;
} polynomial;

void polynomial_clear(polynomial *p);
unsigned polynomial_degree(const polynomial *p);
bool polynomial_equal(const polynomial *p, const polynomial *q);
void polynomial_value(mpq_t value, const polynomial *p, const mpq_t x, const mpq_t y);

/* These replace `out`, which may be one of the operands. */
bool polynomial_constant(task *t, polynomial *out, const mpq_t value);
bool polynomial_copy(task *t, polynomial *out, const polynomial *p);
bool polynomial_add(task *t, polynomial *out, const polynomial *p, const polynomial *q);
bool polynomial_subtract(task *t, polynomial *out, const polynomial *p, const polynomial *q);
bool polynomial_multiply(task *t, polynomial *out, const polynomial *p, const polynomial *q);
bool polynomial_scale(task *t, polynomial *out, const polynomial *p, const mpq_t factor);
bool polynomial_power(task *t, polynomial *out, const polynomial *p, unsigned long exponent);
bool polynomial_derivative(task *t, polynomial *out, const polynomial *p, bool by_y);

/* (constant + of_x x + of_y y) / divisor */
typedef struct linear_form {
    long constant, of_x, of_y;
    unsigned long divisor;
} linear_form;

bool polynomial_linear(task *t, polynomial *out, linear_form form);

/* p(x, y) with the forms in place of x and y: {1, 0, -1, 1} and {1, -1, 0, 1} give p(1-y, 1-x). */
bool polynomial_substitute(task *t, polynomial *out, const polynomial *p, linear_form x,
                           linear_form y);

/* Common factors are not cancelled, but a constant denominator is always 1. */
typedef struct ratio {
    polynomial numerator, denominator;
} ratio;

void ratio_clear(ratio *r);

typedef enum ratio_outcome {
    RATIO_FOUND,
    RATIO_NOT_RATIONAL, /* a function, a power that is not whole, or a division by the constant 0 */
    RATIO_TOO_LARGE,    /* past the limits, or too much work */
    RATIO_FAILED        /* out of memory: the only outcome that sets the task's error */
} ratio_outcome;

/* T and F are the sizes of the class and the rest. If they are NULL, a formula with any variable
 * but x and y is not rational. `out` is all zeros unless the ratio is found. */
ratio_outcome ratio_of_formula(task *t, const formula *f, const mpq_t T, const mpq_t F, ratio *out);
