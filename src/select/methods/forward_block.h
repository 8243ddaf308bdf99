/* One-against-the-rest logistic regressions with a ridge penalty, fitted by coordinate descent. A
 * block interleaves the residuals of several models, so that one pass over a column serves them
 * all; no model affects another's numbers. */
#pragma once

#include "select/methods/forward_columns.h"

enum { BLOCK_MODELS = 8 };

typedef uint8_t model_set; /* a bit for each model of a block */

typedef struct block_term {
    const column *column;
    model_set models;
    double weights[BLOCK_MODELS];
} block_term;

typedef struct forward_block {
    /* By document, then by model: the label (1 or 0) minus the predicted probability. */
    float *residuals;
    size_t documents, width; /* the width is 1 or BLOCK_MODELS */
    ARRAY(block_term) terms;
    model_set with_terms;
    bool is_signed; /* else no weight is negative */
    const struct kernels *kernels;
} forward_block;

/* Starts a model with an intercept alone. `is_in_class` is by document. */
void forward_block_start_model(forward_block *b, size_t model, const bool *is_in_class);

/* For each model, an estimate in nats of what the column would add to the penalised log-likelihood.
 * It is negated if the column speaks against the class. */
void forward_block_evidence(const forward_block *b, const column *c, double *evidence);

static inline double forward_block_gain(const forward_block *b, double evidence)
{
    return evidence > 0 ? evidence : b->is_signed ? 0 - evidence : 0;
}

/* Adds the column to the given models and fits its weights. Earlier weights stay as they are. */
bool forward_block_add(task *t, forward_block *b, const column *c, model_set models);

/* One Newton step for the intercepts, then one for each term's weights. */
void forward_block_refit(forward_block *b);
