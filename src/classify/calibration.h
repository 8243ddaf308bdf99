/* From scores to probabilities. A class's logit is slope * transformed score + offset. With one
 * label a document the probabilities are the softmax of the logits; with several, each is its own
 * logit's sigmoid. */
#pragma once

#include "classify/training_config.h"

/* Compresses scores far from the knee, as asinh does. With a width of 0 they stay as they are. */
typedef struct asinh_transform {
    float knee, width;
} asinh_transform;

static inline double apply_asinh(asinh_transform b, double value)
{
    return b.width > 0 ? b.knee + b.width * asinh((value - b.knee) / b.width) : value;
}

static inline double sigmoid_of(double logit)
{
    return 1 / (1 + exp(-logit));
}

typedef struct calibration {
    size_t classes;
    bool is_multilabel;
    bool is_fitted; /* else these are the learner's own */
    asinh_transform transform;
    float *slopes, *offsets;
    float *thresholds; /* on probabilities; used only with several labels */
} calibration;

bool calibration_new(task *t, size_t classes, bool is_multilabel, calibration *c);
void calibration_adopt(pool *owner, calibration *c);

/* `held_scores` are those of fit_config. If that is NULL, or they are too few, the learner's own
 * scale stays. */
bool calibrate(task *t, const training *tr, const training_config *config, const float *held_scores,
               calibration *c);

/* The ways of calibrate, for a calibration that has the learner's own scale. */
bool fit_temperature(task *t, const training *tr, const float *held_scores, calibration *c);
bool fit_sigmoids(task *t, const training *tr, const float *held_scores, calibration *c);
bool fit_two_classes(task *t, const training *tr, const float *held_scores, calibration *c);
