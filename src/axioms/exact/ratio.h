/* Formulas as ratios of two polynomials. */
#pragma once

#include "axioms/exact/polynomial.h"
#include "score/formula.h"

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

/* A formula with any variable but x and y is not rational. `out` is all zeros unless it is found.
 */
ratio_outcome ratio_of_formula(task *t, const formula *f, ratio *out);
