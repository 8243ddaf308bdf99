/* One class against the rest, by logistic regression with a ridge penalty. It is fitted a column at
 * a time, and keeps only what the next step needs. */
#pragma once

#include "select/forward_columns.h"

typedef struct model_term {
    const column *column;
    double weight;
} model_term;

typedef struct forward_model {
    float *residuals; /* by document: 1 or 0 for its label, less the class's probability */
    size_t documents;
    ARRAY(model_term) terms;
    bool is_signed; /* else no weight is negative */
} forward_model;

/* Starts with an intercept alone. `is_in_class` is by document. */
bool forward_model_begin(task *t, forward_model *m, const bool *is_in_class, size_t documents,
                         bool is_signed);
void forward_model_release(forward_model *m);

/* An estimate, in nats, of what the column would add to the penalised log-likelihood. It is negated
 * if the column speaks against the class. */
double forward_model_evidence(const forward_model *m, const column *c);

static inline double forward_model_gain(const forward_model *m, double evidence)
{
    return evidence > 0 ? evidence : m->is_signed ? 0 - evidence : 0;
}

/* Fits the column's weight, and leaves the others as they are. */
bool forward_model_add(task *t, forward_model *m, const column *c);

/* One step for the intercept, then one for each weight. */
void forward_model_refit(forward_model *m);
