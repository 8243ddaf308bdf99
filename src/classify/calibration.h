/* From scores to probabilities. A class's logit is slope * bent score + offset. With one label a
 * document the probabilities are the softmax of the logits; with several, each is its own logit's
 * sigmoid. */
#pragma once

#include "classify/recipe.h"

/* Scores count less the further they are from the knee. With a width of 0 they stay as they are. */
typedef struct bend {
    float knee, width;
} bend;

static inline double bent(bend b, double value)
{
    return b.width > 0 ? b.knee + b.width * asinh((value - b.knee) / b.width) : value;
}

typedef struct calibration {
    size_t classes;
    bool is_multilabel;
    bool is_fitted; /* else these are the learner's own */
    bend bend;
    float *slopes, *offsets;
    float *thresholds; /* on probabilities; used only with several labels */
} calibration;

bool calibration_new(task *t, size_t classes, bool is_multilabel, calibration *c);
void calibration_adopt(pool *owner, calibration *c);

/* `held_scores` are those of fit_recipe. If that is NULL, or they are too few, the learner's own
 * scale stays. */
bool calibrate(task *t, const training *tr, const recipe *r, const float *held_scores,
               calibration *c);

/* The ways of calibrate, for a calibration that has the learner's own scale. */
bool fit_temperature(task *t, const training *tr, const float *held_scores, calibration *c);
bool fit_sigmoids(task *t, const training *tr, const float *held_scores, calibration *c);
bool fit_two_classes(task *t, const training *tr, const float *held_scores, calibration *c);
