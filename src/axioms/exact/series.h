/* Power series in x - 1/2 and y - 1/2, cut off after a degree. */
#pragma once

#include "score/formula.h"
#include "score/monomials.h"

typedef struct series {
    unsigned degree;
    bool varies; /* it is not constant, even if only its terms past the degree show that */
    long double terms[MOST_MONOMIALS]; /* in the order of poly: */
} series;

/* Adds factor v to u. */
void series_add(series *u, const series *v, long double factor);

/* Replaces u by g(u), where outer[k] is the kth Taylor coefficient of g at u's constant. */
void series_compose(series *u, const long double *outer);

/* Expands a formula in x and y alone. A step that is not analytic at (1/2, 1/2) is a usage error,
 * which gives the step's column if `is_user_formula`. */
bool series_of_formula(task *t, const formula *f, unsigned degree, bool is_user_formula,
                       series *out);
