/* Fits a calibration to the scores of held-out documents, as fit_config gives them. */
#pragma once

#include "classify/calibration.h"
#include "classify/train/training_config.h"

/* If `held_scores` is NULL, or they are too few, the learner's usual slope stays. */
bool calibrate(task *t, const training *tr, const training_config *config, const float *held_scores,
               calibration *c);

/* Its three methods, which start from that slope: for one label a document, for several, and for
 * two classes whose boundary --balance has moved. */
bool fit_temperature(task *t, const training *tr, const float *held_scores, calibration *c);
bool fit_sigmoids(task *t, const training *tr, const float *held_scores, calibration *c);
bool fit_two_classes(task *t, const training *tr, const float *held_scores, calibration *c);
