/* Trains the linear learners that need no solver: naive Bayes, the language model and Rocchio. A
 * class's weight for a feature is a formula of the feature's summed values. */
#pragma once

#include "learn/learner.h"

/* The sums of one class (own) and of all the examples. */
typedef struct class_sums {
    const examples *data;
    const learner_params *params;
    const double *own, *all;   /* by feature: the sum of its values */
    id_array present;          /* the features of the class's examples */
    double own_mass, all_mass; /* the sums over all features */
    double T, F; /* the examples in the class and outside it; a half if there are none */
} class_sums;

typedef struct sum_rule {
    /* The weight of a feature whose values sum to `own` in the class, and to `all` overall. */
    double (*weight)(const class_sums *s, double own, double all);
    double (*bias)(const class_sums *s);

    /* To keep the weights sparse, a feature that the class lacks must weigh a constant of the class
     * plus this function, which may be NULL. A rule that cannot promise so sets `stores_all`. */
    double (*feature_rate)(const class_sums *s, double all);
    bool stores_all;
} sum_rule;

bool fit_by_sums(task *t, const examples *data, const learner_params *o, const sum_rule *rule,
                 predictor *p);
