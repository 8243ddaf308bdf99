/* What exact arithmetic can say of a formula in x and y that ratio_of_formula accepts. Where a
 * divisor is 0 the formula follows formula_value's rules, and so may part from its ratio. */
#pragma once

#include "axioms/exact/ratio.h"

/* `stack` has FORMULA_STACK numbers. False if a power would be too large. */
bool exact_value(const formula *f, double x, double y, mpq_t *stack, mpq_t value);

/* Sets `is_proved` if no divisor is 0 anywhere on the unit square but at its corners. */
bool prove_divisors_nonzero(task *t, const formula *f, bool *is_proved);
