/* Exact polynomials in x and y.
 *
 * GMP's memory belongs to no pool, so whatever is filled here must be cleared, after a failure too.
 * GMP does not check its allocations either: the limits below keep them small. */
#pragma once

#include "base/bytes.h"
#include "score/monomials.h"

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
bool polynomial_negate(task *t, polynomial *out, const polynomial *p);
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
