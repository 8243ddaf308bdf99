/* Cross-validated probabilities for all the documents: each is predicted by a model that saw
 * neither it nor a copy of it. */
#pragma once

#include "classify/prediction.h"
#include "classify/train/training_config.h"

/* Runs on the caller's thread and task. The prediction lasts only for the call. */
typedef bool prediction_visitor(void *context, task *t, uint32_t row, const prediction *p);

/* For a training that has its terms and its class sizes. A document that no fold can hold out, such
 * as a class's only one, is not visited. It gives no notices. */
bool predict_out_of_fold(task *t, const training *tr, prediction_visitor *visit, void *context);
