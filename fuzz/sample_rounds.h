/* Trains on the sample in rounds, with one worker. */
#pragma once

#include "harness.h"

/* Sees each request, lot and answer. It may give other bytes in place of an answer. */
typedef slice message_visitor(void *context, termsift_round round, bool is_request, slice bytes);

/* The options of the driver and the worker. */
#define ROUND_OPTIONS "folds=2 tolerance=1 char-ngrams=3 reject-label=other"

/* False if the training was refused. */
bool train_sample_in_rounds(message_visitor *visit, void *context);

/* Frees the copy that it made before. */
int keep_message(void *kept, size_t index, const void *bytes, size_t size);
