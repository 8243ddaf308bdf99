/* Forward selection for some models at once: each step adds the column that they gain most from. */
#pragma once

#include "corpus/incidence.h"
#include "select/methods/forward_block.h"
#include "select/top.h"

typedef struct forward_search {
    /* The caller's. */
    const forward_columns *columns;
    forward_block *blocks; /* with BLOCK_MODELS consecutive models each */
    size_t block_count;
    const id_lists
        *models_of;    /* by column: those that may use it, rising; NULL if there is only one */
    bool is_whole_job; /* so that it may use the job's threads */

    ARRAY(ranked) heap; /* the unchosen columns, by their gain when last measured; best first */
    size_t chosen, round_end;
    double latest_gain;
} forward_search;

typedef struct forward_step {
    uint32_t column;
    uint32_t model; /* the one that it speaks for most */
    double gain;
} forward_step;

bool forward_search_begin(task *t, forward_search *s);

/* Some column must be left. */
bool forward_search_next(task *t, forward_search *s, forward_step *step);

void forward_search_release(forward_search *s);
