/* The sign of a polynomial on the unit square, by subdividing its Bernstein form (Garloff, 1986).
 * Over a box the polynomial lies between its least and greatest coefficients, and at the box's
 * corners it equals them. */
#pragma once

#include "axioms/exact/polynomial.h"

typedef enum sign_goal {
    NEVER_NEGATIVE,
    POSITIVE_BUT_AT_CORNERS /* of the square, where it may be 0 */
} sign_goal;

typedef struct sign_answer {
    bool is_proved;
    bool is_negative; /* at (x, y) */
    double x, y;
} sign_answer;

/* The work is limited, so the answer may be neither, as when p touches 0 along a curve. */
bool bernstein_sign(task *t, const polynomial *p, sign_goal goal, sign_answer *answer);
