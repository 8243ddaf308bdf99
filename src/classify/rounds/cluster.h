/* How the driver reaches the workers. */
#pragma once

#include "classify/rounds/message.h"

typedef struct cluster {
    termsift_round_callback *callback;
    void *user;
} cluster;

/* Finishes the request, has it answered, and releases it. The reply lasts until the next round,
 * and is NULL for TERMSIFT_ROUND_PREPARE. `id` gets the request's. */
bool cluster_ask(task *t, const cluster *c, termsift_round round, binary_writer *request,
                 uint64_t *id, message *reply);
