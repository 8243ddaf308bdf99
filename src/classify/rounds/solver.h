/* The driver's side of the rounds that solve. It trains the SVM of learn/svm.c, but by quasi-Newton
 * steps on the primal, for which workers keep nothing between rounds. The first rounds leave out
 * the held-out documents, which are then scored, and join the others for the remaining rounds. */
#pragma once

#include "classify/rounds/cluster.h"
#include "classify/rounds/lots.h"
#include "classify/train/fit.h"

/* `totals` has no rows. The training gets the held-out documents, and `held` their scores. */
bool solve_in_rounds(task *t, const cluster *c, lot_shape shape, const examples *totals,
                     const learner_params *o, training *tr, held_scores *held, predictor *p);
