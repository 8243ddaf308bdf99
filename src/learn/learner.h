/* A learner turns weighted examples into a predictor. A new one is a file of its own and a row in
 * learner.c. */
#pragma once

#include "learn/examples.h"
#include "learn/params.h"
#include "learn/predictors/linear.h"

enum {
    LEARNER_HAS_MARGIN = 1,        /* a score of 1 is the edge of an SVM's margin */
    LEARNER_DESCRIBES_CLASSES = 2, /* each alone, so only differences between classes matter */
    LEARNER_NEEDS_COUNTS = 4,      /* no value may be negative */
    LEARNER_NEEDS_PRESENCE = 8,    /* every value must be 1 */
    LEARNER_NEEDS_COSINES = 16,    /* documents must have unit length */
    LEARNER_SPLITS_IN_TWO = 32,    /* into the problems of binary_problems.h */
    LEARNER_TAKES_NO_WEIGHTS = 64  /* every example's weight must be 1 */
};

typedef struct learner {
    const char *name;

    /* The result is in the task's pool, and is the same at any number of threads. */
    bool (*fit)(task *t, const examples *data, const learner_params *o, predictor *p);
    const char *settings;  /* the options that it reads, separated by spaces */
    const char *weighting; /* its default; NULL for ltc */
    unsigned traits;

    /* Without calibration, slope * (score - midpoint) is taken for the logarithm of the odds. */
    float slope, midpoint;

    /* Optional: defaults of its own, for the params that are still unset. */
    void (*set_defaults)(learner_params *o);

    /* Optional: those of `settings` that have no effect with these params. */
    const char *(*idle_settings)(const learner_params *o);
} learner;

extern const learner svm_learner, nbsvm_learner, logistic_learner, nb_learner, bernoulli_learner,
    complement_learner, lm_learner, rocchio_learner, knn_learner, perceptron_learner,
    kernel_svm_learner, extreme_svm_learner;

/* The bias of every class of extreme_svm_learner. */
enum { EXTREME_BIAS = -1 };

/* NULL after the last. */
const learner *learner_at(size_t index);

/* NULL if there is none. */
const learner *learner_named(slice name);

/* Reports a solver's progress. It cannot know how many passes over the examples it needs, so each
 * counts for less than the one before. */
bool report_passes(task *t, double passes);

/* What svm_learner uses for --multiclass joint, and logistic_learner for --penalty l1. */
bool fit_joint_svm(task *t, const examples *data, const learner_params *o, predictor *p);
bool fit_sparse_logistic(task *t, const examples *data, const learner_params *o, predictor *p);
