/* The sign of a polynomial on the unit square, by subdividing its Bernstein form (Garloff, 1986).
 * Over a box the polynomial lies between its least and greatest coefficients, and at the box's
 * corners it equals them. */
#pragma once

#include "axioms/exact/polynomial.h"

typedef enum sign_goal {
    NEVER_NEGATIVE,
    POSITIVE_EXCEPT_CORNERS /* it may be 0 at the corners of the square */
} sign_goal;

typedef struct sign_answer {
    bool is_proved;
    bool is_negative; /* at (x, y) */
    double x, y;
} sign_answer;

/* The work is limited, so p may be neither proved nor found negative, as when it touches 0 along a
 * curve. Fails only if memory runs out. */
bool bernstein_sign(task *t, const polynomial *p, sign_goal goal, sign_answer *answer);
