#include "axioms/exact/fraction.h"

#include <float.h>
#include <math.h>

bool fraction_near(double value, long largest, fraction *out)
{
    long double size = fabs(value);
    long double rest = size;
    long double p[2] = {0, 1}; /* the last two convergents */
    long double q[2] = {1, 0};
    for (;;) {
        long double whole = floorl(rest);
        long double next_p = whole * p[1] + p[0];
        long double next_q = whole * q[1] + q[0];
        if (!(next_q <= largest && next_p < 0x1p53))
            return false;
        if (fabsl(next_p - size * next_q) <= 2 * DBL_EPSILON * size * next_q) {
            *out = (fraction){(long)(value < 0 ? -next_p : next_p), (long)next_q};
            return true;
        }
        p[0] = p[1];
        q[0] = q[1];
        p[1] = next_p;
        q[1] = next_q;
        rest = 1 / (rest - whole);
    }
}
