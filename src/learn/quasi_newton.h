/* Minimises a positive convex function by Nocedal's limited-memory BFGS (1980). The caller
 * evaluates each trial point, so it can do that for many functions at once. There is no line
 * search: a point that is no better is dropped, but what it tells of the curvature is kept. */
#pragma once

#include "base/task.h"

enum { REMEMBERED_STEPS = 6 };

typedef struct remembered_step {
    float *step, *change; /* of the point, and of the gradient */
    double product;
} remembered_step;

typedef struct quasi_newton {
    size_t size;
    float *trial;            /* to be evaluated next */
    float *point, *gradient; /* the best so far */
    double value;            /* infinite before the first evaluation */
    double expected_gain;    /* from the point to the minimum */

    remembered_step history[REMEMBERED_STEPS]; /* the latest first */
    size_t steps;
    unsigned failures; /* in a row */
} quasi_newton;

/* The point starts as zeros, and the caller may change it before quasi_newton_restart. */
bool quasi_newton_init(task *t, size_t size, quasi_newton *q);
void quasi_newton_release(quasi_newton *q);

/* Makes the point the trial, as when the function has changed a little. */
void quasi_newton_restart(quasi_newton *q);

/* Takes the value and the gradient at the trial, and makes the next. `scales` is a guess at the
 * diagonal of the inverse Hessian, up to a factor. An infinite value needs no gradient. */
void quasi_newton_step(quasi_newton *q, double value, const float *gradient, const float *scales);
