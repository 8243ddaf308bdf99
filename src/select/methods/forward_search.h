/* Lazy greedy search for one or more logistic models: each step adds the column from which they
 * gain most. The models are refitted between rounds of steps, on the task's threads. */
#pragma once

#include "select/incidence.h"
#include "select/methods/forward_block.h"
#include "select/top.h"

/* The caller fills the first two fields, and zeroes the others. */
typedef struct forward_search {
    forward_columns columns;
    id_lists models_of; /* by column: the models that may use it, rising; zeros for a lone model */

    forward_block *blocks; /* with BLOCK_MODELS consecutive models each */
    size_t block_count;
    ARRAY(ranked) heap; /* the unchosen columns, by their gain when last measured; best first */
    size_t chosen, round_end;
    double latest_gain;
} forward_search;

typedef struct forward_step {
    uint32_t column;
    uint32_t model; /* for whose class the column is the strongest evidence */
    double gain;
} forward_step;

/* The caller must then start each model with forward_block_start_model. */
bool forward_search_begin(task *t, forward_search *s, size_t models, bool any_sign);

/* Chooses a column, and adds it to its models. The heap must not be empty. */
bool forward_search_next(task *t, forward_search *s, forward_step *step);
