/* Exact arithmetic on formulas that are rational functions of x and y. */
#pragma once

#include "axioms/exact/polynomial.h"
#include "score/formula.h"

/* Common factors are not cancelled, but a constant denominator is always 1. */
typedef struct ratio {
    polynomial numerator, denominator; /* the denominator is 0 only if there is no ratio */
} ratio;

void ratio_clear(ratio *r);

/* Leaves `out` zeroed if the formula is not rational, that is, if it has another variable, a
 * function, a power that is not whole, or a division by the constant 0. A formula that is past the
 * limits on size or work is a usage error. */
bool ratio_of_formula(task *t, const formula *f, ratio *out);

/* rational_formula.c: for formulas that ratio_of_formula accepts. Where a divisor is 0, a formula
 * follows the rules of formula_value, and so may differ from its ratio. */

/* `stack` is a workspace of FORMULA_STACK numbers. False if a power would be too large. */
bool exact_value(const formula *f, double x, double y, mpq_t *stack, mpq_t value);

/* Sets `is_proved` if no divisor is 0 on the unit square, except perhaps at its corners. */
bool prove_divisors_nonzero(task *t, const formula *f, bool *is_proved);
