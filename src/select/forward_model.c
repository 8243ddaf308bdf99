#include "select/forward_model.h"

#include <math.h>

/* docs/performance.md has the cross-validation behind these two. */
#define RIDGE 10.0
#define DAMPING (1.0 / 3)

/* The most that one step may move a document's log-odds. */
#define LONGEST_STEP 3.0

/* A smaller one is not worth a pass over all documents. */
#define LEAST_INTERCEPT_STEP 0.02F

/* A residual keeps its sign, which is the label, and stays where later steps can move it. */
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

/* Within 0.01% up to LONGEST_STEP. Unlike expf, it has the same bits on every machine. */
static inline float exponential(float power)
{
    float u = power / 8;
    float e = 1 + u * (1 + u * (1.0F / 2 + u * (1.0F / 6 + u * (1.0F / 24 + u * (1.0F / 120)))));
    e *= e;
    e *= e;
    return e * e;
}

/* Of the log-likelihood along a column; the second is negated. */
typedef struct derivatives {
    double slope, curvature;
} derivatives;

static derivatives derivatives_along(const forward_model *m, const column *c)
{
    derivatives d = {0, 0};
    for (const column_entry *e = c->entries, *end = e + c->count; e < end; e++) {
        float residual = m->residuals[e->document];
        float pull = e->weight * residual;
        d.slope += pull;
        d.curvature += fabsf(pull) * (fabsf(e->weight) - fabsf(pull));
    }
    return d;
}

/* Newton's step, damped: where a class is improbable the curvature is near 0, but it grows as the
 * weight does. */
static double damped_step(derivatives d, double typical, double ridge)
{
    return d.slope / (d.curvature + DAMPING * typical * fabs(d.slope) + ridge);
}

double forward_model_evidence(const forward_model *m, const column *c)
{
    derivatives d = derivatives_along(m, c);
    return fabs(d.slope) * damped_step(d, c->typical, RIDGE) / 2;
}

static void move_along(forward_model *m, const column *c, float step)
{
    for (const column_entry *e = c->entries, *end = e + c->count; e < end; e++) {
        float residual = m->residuals[e->document];
        m->residuals[e->document] =
            moved_residual(residual, exponential(copysignf(1, -residual) * e->weight * step));
    }
}

static void improve_weight(forward_model *m, model_term *term)
{
    const column *c = term->column;
    derivatives d = derivatives_along(m, c);
    d.slope -= RIDGE * term->weight;
    double step = damped_step(d, c->typical, RIDGE);
    if (fabs(step) * c->largest > LONGEST_STEP)
        step = copysign(LONGEST_STEP / c->largest, step);
    if (!m->is_signed)
        step = MAX(step, -term->weight);
    term->weight += step;
    if (step != 0)
        move_along(m, c, (float)step);
}

bool forward_model_add(task *t, forward_model *m, const column *c)
{
    model_term term = {c, 0};
    improve_weight(m, &term);
    if (term.weight != 0)
        improve_weight(m, &term);
    return array_push(t, &m->terms, term);
}

/* Apart from the columns, since with many classes it would be most of the work. */
static void improve_intercept(forward_model *m)
{
    float *residuals = m->residuals;
    derivatives d = {0, 0};
    for (size_t i = 0; i < m->documents; i++) {
        d.slope += residuals[i];
        d.curvature += fabsf(residuals[i]) * (1 - fabsf(residuals[i]));
    }
    float step = (float)damped_step(d, 1, 0);
    if (fabsf(step) < LEAST_INTERCEPT_STEP)
        return;
    float in_class = exponential(-step);
    float in_rest = exponential(step);
    for (size_t i = 0; i < m->documents; i++)
        residuals[i] = moved_residual(residuals[i], residuals[i] > 0 ? in_class : in_rest);
}

void forward_model_refit(forward_model *m)
{
    if (!m->terms.count)
        return;
    improve_intercept(m);
    for (size_t i = 0; i < m->terms.count; i++)
        improve_weight(m, &m->terms.items[i]);
}

bool forward_model_begin(task *t, forward_model *m, const bool *is_in_class, size_t documents,
                         bool is_signed)
{
    *m = (forward_model){.documents = documents, .is_signed = is_signed};
    if (!NEW(t, m->residuals, documents))
        return false;
    size_t size = 0;
    for (size_t i = 0; i < documents; i++)
        size += is_in_class[i];
    double prior = (double)size / (double)MAX(documents, 1);
    float in_class = residual_of((float)(1 - prior), 1);
    float in_rest = residual_of((float)prior, -1);
    for (size_t i = 0; i < documents; i++)
        m->residuals[i] = is_in_class[i] ? in_class : in_rest;
    return true;
}

void forward_model_release(forward_model *m)
{
    release(m->residuals);
    array_release(&m->terms);
}
