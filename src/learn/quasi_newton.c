#include "learn/quasi_newton.h"

#include "learn/lanes.h"

#include <math.h>

bool quasi_newton_init(task *t, size_t size, quasi_newton *q)
{
    *q = (quasi_newton){.size = size};
    for (remembered_step *s = q->history; s < q->history + REMEMBERED_STEPS; s++)
        if (!NEW(t, s->step, size) || !NEW(t, s->change, size))
            return false;
    return NEW(t, q->trial, size) && NEW(t, q->point, size) && NEW(t, q->gradient, size);
}

void quasi_newton_release(quasi_newton *q)
{
    for (remembered_step *s = q->history; s < q->history + REMEMBERED_STEPS; s++) {
        release(s->step);
        release(s->change);
    }
    release(q->trial);
    release(q->point);
    release(q->gradient);
}

void quasi_newton_restart(quasi_newton *q)
{
    memcpy(q->trial, q->point, q->size * sizeof *q->trial);
    q->value = q->expected_gain = INFINITY;
    q->failures = 0;
}

/* Partial sums in a fixed order let the compiler use vectors. */
static double dot(const float *a, const float *b, size_t size)
{
    double parts[LANES] = {0};
    size_t i = 0;
    for (; i + LANES <= size; i += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            parts[lane] += (double)a[i + lane] * b[i + lane];
    double sum = 0;
    for (; i < size; i++)
        sum += (double)a[i] * b[i];
    for (size_t lane = 0; lane < LANES; lane++)
        sum += parts[lane];
    return sum;
}

static void add_multiple(float *restrict to, double factor, const float *from, size_t size)
{
    for (size_t i = 0; i < size; i++)
        to[i] += (float)factor * from[i];
}

static void remember(quasi_newton *q, const float *gradient)
{
    remembered_step s = q->history[REMEMBERED_STEPS - 1];
    for (size_t i = 0; i < q->size; i++) {
        s.step[i] = q->trial[i] - q->point[i];
        s.change[i] = gradient[i] - q->gradient[i];
    }
    s.product = dot(s.step, s.change, q->size);
    q->steps = MIN(q->steps, REMEMBERED_STEPS - 1);
    if (!(s.product > 0)) /* a step so short that rounding decides */
        return;
    memmove(q->history + 1, q->history, (REMEMBERED_STEPS - 1) * sizeof s);
    q->history[0] = s;
    q->steps++;
}

/* The factor on the scales. At first it is Polyak's step, which aims at a value of 0. */
static double common_scale(const quasi_newton *q, const float *scales)
{
    const float *slope = q->steps ? q->history->change : q->gradient;
    double square = 0;
    for (size_t i = 0; i < q->size; i++)
        square += (double)slope[i] * slope[i] * scales[i];
    return square > 0 ? (q->steps ? q->history->product : q->value) / square : 0;
}

static void propose(quasi_newton *q, const float *scales)
{
    float *direction = memcpy(q->trial, q->gradient, q->size * sizeof *q->trial);
    double shares[REMEMBERED_STEPS];
    size_t steps = q->steps;
    for (size_t i = 0; i < steps; i++) {
        const remembered_step *s = &q->history[i];
        shares[i] = dot(s->step, direction, q->size) / s->product;
        add_multiple(direction, -shares[i], s->change, q->size);
    }
    float factor = (float)common_scale(q, scales);
    for (size_t i = 0; i < q->size; i++)
        direction[i] *= factor * scales[i];
    for (size_t i = steps; i-- > 0;) {
        const remembered_step *s = &q->history[i];
        add_multiple(direction, shares[i] - dot(s->change, direction, q->size) / s->product,
                     s->step, q->size);
    }
    q->expected_gain = dot(q->gradient, direction, q->size) / 2;
    /* After one failure the new curvature is correction enough. */
    float length = q->failures > 1 ? ldexpf(1, 1 - (int)q->failures) : 1;
    for (size_t i = 0; i < q->size; i++)
        q->trial[i] = q->point[i] - length * direction[i];
}

void quasi_newton_step(quasi_newton *q, double value, const float *gradient, const float *scales)
{
    if (isfinite(q->value) && isfinite(value))
        remember(q, gradient);
    q->failures = value < q->value ? 0 : q->failures + (isfinite(value) ? 1 : 4);
    if (!q->failures) {
        q->value = value;
        memcpy(q->point, q->trial, q->size * sizeof *q->point);
        memcpy(q->gradient, gradient, q->size * sizeof *q->gradient);
    }
    propose(q, scales);
}
