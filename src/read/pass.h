/* One pass over the data. */
#pragma once

#include "read/parser.h"

typedef struct pass_setup {
    const input *input;
    const sink *sink;
    size_t threads;
    parser **first_parser; /* optional: set before the first document */
} pass_setup;

bool run_pass(task *t, const pass_setup *setup, reading *result);

/* Draws --sample documents for `target` in one pass, and keeps them in their order. */
bool draw_sample(task *t, const input *in, const sink *target, termsift_data *sample,
                 reading *result);
