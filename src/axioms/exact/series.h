/* Power series in x - 1/2 and y - 1/2, cut off after a degree. */
#pragma once

#include "score/formula.h"
#include "score/monomials.h"

typedef struct series {
    unsigned degree;
    bool varies; /* it may have terms beyond the constant, if only past the degree */
    long double terms[MOST_MONOMIALS]; /* in the order of poly: */
} series;

/* u + factor v */
void series_add(series *u, const series *v, long double factor);

/* Replaces u by g(u), where outer[k] is the kth Taylor coefficient of g at u's constant. */
void series_compose(series *u, const long double *outer);

/* Of a formula in x and y alone. It is a usage error if a step is not analytic at (1/2, 1/2);
 * `has_columns` says that the user wrote the formula, so that the error may point into it. */
bool series_of_formula(task *t, const formula *f, unsigned degree, bool has_columns, series *out);
