/* The fraction that a rounded number stands for. */
#pragma once

#include <stdbool.h>

typedef struct fraction {
    long numerator, denominator;
} fraction;

/* The first convergent of its continued fraction that is within a few roundings of the value. False
 * if that has a denominator above `largest`. */
bool fraction_near(double value, long largest, fraction *out);
