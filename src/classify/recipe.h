/* One way to train: a learner, a weighting, and the options with their defaults filled in. */
#pragma once

#include "classify/splits.h"
#include "corpus/weighting.h"
#include "learn/learner.h"

typedef struct recipe {
    const learner *learner;
    const termsift_options *options;
    weighting weighting;
    bool weighs_by_bns; /* in place of idf */
} recipe;

bool is_auto(const termsift_options *o);

/* The user's options count first, then `choices` (as for options_with_presets), then the defaults.
 * Vectors made elsewhere are by default taken as they are. */
bool recipe_make(task *t, const char *const *choices, const training *tr, recipe *r);

/* Before any reading: refuses what cannot go together, and warns of options that go unused. */
bool check_training_options(task *t);

/* Fills in the options of its learner that are used, as they could be typed. */
bool recipe_settings(task *t, const recipe *r, bool is_multilabel, string_list *names,
                     string_list *values);
