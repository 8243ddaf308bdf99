/* From labelled text to a calibrated model. */
#pragma once

#include "classify/model.h"
#include "classify/train/fit.h"
#include "metrics/outcome.h"

/* One config's figures on the held-out documents. */
typedef struct trial {
    training_config config;
    term_choice terms;
    size_t variant;   /* auto's number for those terms */
    size_t documents; /* that a fold trained on */
    size_t held;      /* documents */
    quality quality;
    bool is_on_curve, is_kept;
} trial;

typedef struct trials {
    ARRAY(trial) all; /* the best first, then its learning curve; none if nothing was held out */
    size_t held;      /* documents */
    bool is_multilabel;
    training_config kept;
    term_choice kept_terms;
    bool fell_back; /* FALLBACK_METHOD chose the model's terms */
} trials;

static inline double trial_merit(const trials *record, const trial *one)
{
    const quality *q = &one->quality;
    return record->is_multilabel ? (q->micro_f1 + q->macro_f1) / 2 : q->accuracy;
}

/* Leaves the model's `training` empty. */
bool train_model(task *t, const input *in, const training_request *request, termsift_model *m,
                 trials *record);

/* Fills in the quality of a trial that has its config. `m` is NULL, or has its learner and its
 * columns, and is then trained on all the documents. */
bool run_trial(task *t, training *tr, trial *one, termsift_model *m);

/* Gives such a model the classifier of tr->whole, with its terms and classes. */
bool complete_model(task *t, const training *tr, classifier *whole, termsift_model *m);

/* Its first step: lists the terms of tr->whole in the block. */
bool add_block_terms(task *t, const training *tr, feature_block *b);

void warn_if_uncalibrated(task *t, const training *tr, const termsift_model *m);

/* auto.c: tries terms and configs, and records them. `kept` gets the terms of the first. */
bool search_configs(task *t, const training *words, trials *record, training *kept);

/* calibrate.c: fits to the scores that fit_config gave the held-out documents. If those are NULL or
 * too few, the learner's usual slope stays. */
bool calibrate(task *t, const training *tr, const training_config *config, const held_scores *held,
               calibration *c);

/* How well the calibrated scores label the held-out documents. */
bool held_out_quality(task *t, const training *tr, const held_scores *held, const calibration *c,
                      quality *q);

/* The ways to calibrate, each starting from the usual slope: for single-label data, for multi-label
 * data, and for two classes whose boundary --balance has moved. */
bool fit_temperature(task *t, const training *tr, const held_scores *held, calibration *c);
bool fit_sigmoids(task *t, const training *tr, const held_scores *held, calibration *c);
bool fit_two_classes(task *t, const training *tr, const held_scores *held, calibration *c);
