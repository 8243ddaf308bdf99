/* Numbers the monomials x^i y^j in the order of the coefficients of poly: 1, x, y, x^2, xy, ... */
#pragma once

#include <stddef.h>

enum { MOST_POLY_SCORE_DEGREE = 10 }; /* the limit of --degree in `axioms` */
enum { MOST_MONOMIALS = (MOST_POLY_SCORE_DEGREE + 1) * (MOST_POLY_SCORE_DEGREE + 2) / 2 };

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
