/* Training on documents that are spread over machines. The driver holds the vocabulary and the
 * weights, and asks the workers to count, to prepare, and then to sum gradients. */
#pragma once

#include "classify/rounds/cluster.h"
#include "classify/train/train.h"

/* Like train_model, for a request of the SVM on all terms. `in` only says how labels are read. */
bool train_in_rounds(task *t, const cluster *c, const input *in, const training_request *request,
                     termsift_model *m, trials *record);
