/* What training on one machine and in rounds have in common. */
#pragma once

#include "api/requests.h"
#include "classify/train/train.h"

/* Resolves all of train's options, and gives the call's input its hierarchy. */
bool begin_training(task *t, call *c, training_request *request);

/* Completes the model, tells of it, and gives the caller the results. */
bool end_training(task *t, call *c, const training_request *request, const trials *record,
                  termsift_model *m);
