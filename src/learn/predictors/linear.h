/* Linear predictors: an output is its bias plus the document's values times their weights. */
#pragma once

#include "learn/predictors/predictor.h"

/* What is added to every weight of an output or a feature. Either may be NULL. */
typedef struct weight_rates {
    float *of_outputs, *of_features;
} weight_rates;

static inline const weight_rates *linear_rates(const predictor *p)
{
    return p->state;
}

/* Completes a begun predictor from a column of weights for each output. The rates may be NULL. They
 * are added to every weight of their output or feature, which keeps smoothed weights sparse; the
 * predictor takes them over. `feature_rates` needs `output_rates`. */
bool linear_predictor_make(task *t, predictor *p, const sparse_vector *columns, float *output_rates,
                           float *feature_rates);
