/* Interval arithmetic (Moore, 1966) on formulas: bounds that no rounding can break. */
#pragma once

#include "score/formula.h"

typedef struct interval {
    double low, high;
} interval;

static inline interval exactly(double value)
{
    return (interval){value, value};
}

/* Encloses the values of a formula in x and y alone. Undefined steps follow the rules of
 * formula_value. The bounds are equal if no step was rounded. */
interval formula_range(const formula *f, interval x, interval y);
