/* A score as a function of the rates x and y, on the unit square. */
#pragma once

#include "axioms/exact/interval.h"
#include "score/score.h"

/* Only smoothing and a few scores, such as chi2, depend on it. */
enum { SURFACE_DOCUMENTS = 1000 };

typedef struct surface {
    const char *name; /* as typed */
    scorer scorer;
    double T, F;     /* before smoothing */
    formula formula; /* in x and y alone; without steps if the score has no closed form */
} surface;

/* `prior` is T / m. Refuses what is not a score of the table or of weights. */
bool surface_open(task *t, const char *name, double prior, double smoothing, surface *s);

/* Writes each variable in terms of the unsmoothed x and y. */
bool surface_restate(task *t, const surface *s, const formula *written, formula *out);

/* A real-valued score sees a term whose weights are 0 and 1. */
double surface_value(const surface *s, double x, double y);

/* Without a closed form: the value at the lower ends, give or take far more than its rounding. */
interval surface_range(const surface *s, interval x, interval y);
