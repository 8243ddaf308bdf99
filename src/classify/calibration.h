/* From scores to probabilities. A class's logit is slope * transformed score + offset. With one
 * label a document the probabilities are the softmax of the logits; with several, each is its own
 * logit's sigmoid. */
#pragma once

#include "base/task.h"

#include <math.h>

/* Compresses scores far from the knee, as asinh does. With a width of 0 they stay as they are. */
typedef struct asinh_transform {
    float knee, width;
} asinh_transform;

static inline double apply_asinh(asinh_transform a, double value)
{
    return a.width > 0 ? a.knee + a.width * asinh((value - a.knee) / a.width) : value;
}

static inline double undo_asinh(asinh_transform a, double value)
{
    return a.width > 0 ? a.knee + a.width * sinh((value - a.knee) / a.width) : value;
}

static inline double sigmoid_of(double logit)
{
    return 1 / (1 + exp(-logit));
}

typedef struct calibration {
    size_t classes;
    bool is_multilabel;
    bool is_fitted; /* on held-out documents; else the slopes are the learner's usual ones */
    asinh_transform transform;
    float *slopes, *offsets;
    float *thresholds; /* on probabilities; used only with several labels, or two classes */
} calibration;

static inline bool calibration_new(task *t, size_t classes, bool is_multilabel, calibration *c)
{
    *c = (calibration){.classes = classes, .is_multilabel = is_multilabel};
    return NEW(t, c->slopes, classes) && NEW(t, c->offsets, classes) &&
           NEW(t, c->thresholds, classes);
}
