/* A score as a function on the unit square. x = a/T and y = b/F are the rates of a term in the
 * class and in the rest (see score/contingency.h). */
#pragma once

#include "axioms/exact/interval.h"
#include "score/score.h"

/* The assumed T + F. Only smoothing and a few scores, such as chi2, depend on it. */
enum { SURFACE_DOCUMENTS = 1000 };

typedef struct surface {
    const char *name; /* as typed */
    scorer scorer;
    double T, F;     /* before smoothing */
    formula formula; /* in x and y alone; without steps if the score has no closed form */
} surface;

/* `prior` is T / (T + F). A name that is no score of the table or of weights is a usage error. The
 * surface lies in the task's pool, and any thread may evaluate it. */
bool surface_open(task *t, const char *name, double prior, double smoothing, surface *s);

/* Rewrites a formula so that its only variables are the unsmoothed x and y. */
bool surface_restate(task *t, const surface *s, const formula *written, formula *out);

/* A score of weights is given a term whose weights are all 0 or 1. */
double surface_value(const surface *s, double x, double y);

/* Encloses the values on a box. Without a closed form, it gives only the value at the lower ends,
 * widened by far more than its rounding error. */
interval surface_range(const surface *s, interval x, interval y);
