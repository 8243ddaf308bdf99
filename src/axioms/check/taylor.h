/* A score's Taylor polynomial about (1/2, 1/2) (Neu, section 5.5). */
#pragma once

#include "axioms/check/surface.h"
#include "axioms/exact/series.h"

typedef struct taylor {
    series series;
    double at_corner; /* the polynomial's value at (1, 0) */
    double l2_error;  /* over [0.05, 0.95]^2 */
    buffer method;    /* the polynomial as a method name, poly:... */
} taylor;

/* A score that is not analytic there is a usage error. The result lies in the task's pool. */
bool taylor_expand(task *t, const surface *s, unsigned degree, taylor *out);
