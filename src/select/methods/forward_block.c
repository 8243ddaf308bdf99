#include "select/methods/forward_block.h"

#include "simd/dispatch.h"

#include <math.h>

/* Chosen by cross-validation on the training part of 20 Newsgroups, where ridges from 3 to 150 are
 * within 0.005 of each other at 100 terms. */
#define RIDGE 10.0
#define DAMPING (1.0 / 3)

/* The most that one step may move a document's log-odds. */
#define MAX_STEP 3.0

/* A smaller step of the intercept is not worth a pass over all documents. */
#define MIN_INTERCEPT_STEP 0.02F

/* A residual's sign is the label. Its size is kept off 0 and 1, where no step could move it. */
static inline float residual_of(float error, float sign)
{
    error = error > 1e-12F ? error : 1e-12F;
    return copysignf(error < 0.999999F ? error : 0.999999F, sign);
}

/* Multiplies the odds of the wrong label by `factor`. */
static inline float moved_residual(float residual, float factor)
{
    float error = fabsf(residual);
    return residual_of(error * factor / (1 - error + error * factor), residual);
}

/* exp(power), within 0.01% up to MAX_STEP. Unlike expf, it gives the same bits on every machine. */
static inline float exponential(float power)
{
    float u = power / 8;
    float e = 1 + u * (1 + u * (1.0F / 2 + u * (1.0F / 6 + u * (1.0F / 24 + u * (1.0F / 120)))));
    e *= e;
    e *= e;
    return e * e;
}

/* The log-likelihood's first derivative along a column, and minus its second, by model. */
typedef struct derivatives {
    double slopes[BLOCK_MODELS], curvatures[BLOCK_MODELS];
} derivatives;

typedef struct weight_steps {
    float steps[BLOCK_MODELS];
    uint32_t masks[BLOCK_MODELS]; /* all ones for a model that moves */
} weight_steps;

/* The loops over a block's models are for the compiler to vectorise. It needs a constant width, a
 * loop that is not yet unrolled, and no branch. */
#define NOT_UNROLLED _Pragma("GCC unroll 1")

static inline float choose_by_mask(uint32_t mask, float yes, float no)
{
    union {
        float number;
        uint32_t bits;
    } a = {yes}, b = {no};
    a.bits = (a.bits & mask) | (b.bits & ~mask);
    return a.number;
}

ALWAYS_INLINE derivatives sum_derivatives(const forward_block *b, const column *c, size_t width)
{
    derivatives d = {0};
    for (const column_entry *e = c->entries, *end = e + c->count; e < end; e++) {
        const float *residuals = b->residuals + e->document * width;
        /* This also keeps GCC from fusing two entries' loops, which it would leave scalar. */
        if (width > 1)
            __builtin_prefetch(b->residuals + e[MIN(16, end - e - 1)].document * width);
        NOT_UNROLLED
        for (size_t i = 0; i < width; i++) {
            float slope = e->weight * residuals[i];
            d.slopes[i] += slope;
            d.curvatures[i] += fabsf(slope) * (fabsf(e->weight) - fabsf(slope));
        }
    }
    return d;
}

ALWAYS_INLINE void move_residuals(forward_block *b, const column *c, weight_steps m, size_t width)
{
    for (const column_entry *e = c->entries, *end = e + c->count; e < end; e++) {
        float *residuals = b->residuals + e->document * width;
        float weight = e->weight;
        NOT_UNROLLED
        for (size_t i = 0; i < width; i++) {
            float factor = exponential(copysignf(1, -residuals[i]) * weight * m.steps[i]);
            residuals[i] =
                choose_by_mask(m.masks[i], moved_residual(residuals[i], factor), residuals[i]);
        }
    }
}

ALWAYS_INLINE void derive_block(const forward_block *b, const column *c, derivatives *d)
{
    *d = sum_derivatives(b, c, BLOCK_MODELS);
}
MULTIVERSION(derive_block, (const forward_block *b, const column *c, derivatives *d), (b, c, d));

ALWAYS_INLINE void move_block(forward_block *b, const column *c, weight_steps m)
{
    move_residuals(b, c, m, BLOCK_MODELS);
}
MULTIVERSION(move_block, (forward_block * b, const column *c, weight_steps m), (b, c, m));

static derivatives derivatives_along(const forward_block *b, const column *c)
{
    if (b->width == 1)
        return sum_derivatives(b, c, 1);
    derivatives d;
    DISPATCH(b->kernels, derive_block)(b, c, &d);
    return d;
}

static void move_along(forward_block *b, const column *c, weight_steps m)
{
    if (b->width == 1)
        move_residuals(b, c, m, 1);
    else
        DISPATCH(b->kernels, move_block)(b, c, m);
}

/* Newton's step, damped: where a class is improbable the curvature is near 0, but the curvature
 * grows with the weight, so a full step would overshoot. */
static double damped_step(double slope, double curvature, double typical, double ridge)
{
    return slope / (curvature + DAMPING * typical * fabs(slope) + ridge);
}

void forward_block_evidence(const forward_block *b, const column *c, double *evidence)
{
    derivatives d = derivatives_along(b, c);
    for (size_t i = 0; i < b->width; i++)
        evidence[i] =
            fabs(d.slopes[i]) * damped_step(d.slopes[i], d.curvatures[i], c->typical, RIDGE) / 2;
}

/* One step for the term's weight in each of the models. Returns the models whose weight changed. */
static model_set improve_weights(forward_block *b, block_term *term, model_set models)
{
    const column *c = term->column;
    derivatives d = derivatives_along(b, c);
    weight_steps m = {0};
    model_set moved = 0;
    for (size_t i = 0; i < b->width; i++) {
        if (!(models >> i & 1))
            continue;
        double slope = d.slopes[i] - RIDGE * term->weights[i];
        double step = damped_step(slope, d.curvatures[i], c->typical, RIDGE);
        if (fabs(step) * c->largest > MAX_STEP)
            step = copysign(MAX_STEP / c->largest, step);
        if (!b->is_signed)
            step = MAX(step, -term->weights[i]);
        if (step == 0)
            continue;
        term->weights[i] += step;
        m.steps[i] = (float)step;
        m.masks[i] = UINT32_MAX;
        moved |= (model_set)(1U << i);
    }
    if (moved)
        move_along(b, c, m);
    return moved;
}

bool forward_block_add(task *t, forward_block *b, const column *c, model_set models)
{
    block_term term = {.column = c, .models = models};
    model_set moved = improve_weights(b, &term, models);
    if (moved)
        improve_weights(b, &term, moved);
    b->with_terms |= models;
    return array_push(t, &b->terms, term);
}

/* The intercept is not treated as a column: with many classes that would be most of the work. */
ALWAYS_INLINE void improve_intercepts(forward_block *b, size_t width)
{
    float *end = b->residuals + b->documents * width;
    derivatives d = {0};
    for (const float *residuals = b->residuals; residuals < end; residuals += width) {
        __builtin_prefetch(residuals); /* against fusing, as in sum_derivatives */
        NOT_UNROLLED
        for (size_t i = 0; i < width; i++) {
            d.slopes[i] += residuals[i];
            d.curvatures[i] += fabsf(residuals[i]) * (1 - fabsf(residuals[i]));
        }
    }
    float in_class[BLOCK_MODELS];
    float in_rest[BLOCK_MODELS];
    uint32_t masks[BLOCK_MODELS];
    bool any_moves = false;
    for (size_t i = 0; i < width; i++) {
        float step =
            b->with_terms >> i & 1 ? (float)damped_step(d.slopes[i], d.curvatures[i], 1, 0) : 0;
        masks[i] = fabsf(step) < MIN_INTERCEPT_STEP ? 0 : UINT32_MAX;
        any_moves |= masks[i] != 0;
        in_class[i] = exponential(-step);
        in_rest[i] = exponential(step);
    }
    for (float *residuals = b->residuals; any_moves && residuals < end; residuals += width) {
        NOT_UNROLLED
        for (size_t i = 0; i < width; i++) {
            float factor = choose_by_mask(-(uint32_t)(residuals[i] > 0), in_class[i], in_rest[i]);
            residuals[i] =
                choose_by_mask(masks[i], moved_residual(residuals[i], factor), residuals[i]);
        }
    }
}

ALWAYS_INLINE void shift_block(forward_block *b)
{
    improve_intercepts(b, BLOCK_MODELS);
}
MULTIVERSION(shift_block, (forward_block * b), (b));

void forward_block_refit(forward_block *b)
{
    if (b->with_terms && b->width == 1)
        improve_intercepts(b, 1);
    else if (b->with_terms)
        DISPATCH(b->kernels, shift_block)(b);
    for (size_t i = 0; i < b->terms.count; i++)
        improve_weights(b, &b->terms.items[i], b->terms.items[i].models);
}

void forward_block_start_model(forward_block *b, size_t model, const bool *is_in_class)
{
    size_t size = 0;
    for (size_t i = 0; i < b->documents; i++)
        size += is_in_class[i];
    double prior = (double)size / (double)MAX(b->documents, 1);
    float in_class = residual_of((float)(1 - prior), 1);
    float in_rest = residual_of((float)prior, -1);
    for (size_t i = 0; i < b->documents; i++)
        b->residuals[i * b->width + model] = is_in_class[i] ? in_class : in_rest;
}
