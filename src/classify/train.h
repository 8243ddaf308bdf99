/* From labelled text to a calibrated model. */
#pragma once

#include "classify/fit.h"
#include "classify/model.h"
#include "classify/outcome.h"

/* One recipe's figures on the held-out documents. */
typedef struct trial {
    recipe recipe;
    const char *const *choices;
    uint64_t ngrams;
    size_t documents; /* that a fold trained on */
    quality quality;
    bool is_on_curve, is_kept;
} trial;

typedef struct trials {
    ARRAY(trial) all; /* the best first, then its learning curve; none if nothing was held out */
    size_t held, folds;
    bool is_multilabel;
} trials;

static inline double trial_merit(const trials *record, const trial *one)
{
    const quality *q = &one->quality;
    return record->is_multilabel ? (q->micro_f1 + q->macro_f1) / 2 : q->accuracy;
}

bool train_model(task *t, const termsift_data *data, termsift_model *m, trials *record);

bool check_recipe_suits(task *t, const training *tr, const recipe *r);

/* Fills in the quality of a trial that has its recipe. `whole` and `c` are optional results. */
bool run_trial(task *t, training *tr, trial *one, classifier *whole, calibration *c);

/* For --classifier auto. If the best has shorter n-grams than `tr`, that loses the longer ones. */
bool search_recipes(task *t, training *tr, trials *record);
