/* For learners whose weights are a formula of each class's sums. */
#pragma once

#include "learn/learner.h"

/* One class, beside all the examples. */
typedef struct class_sums {
    const examples *data;
    const learner_params *params;
    const double *own, *all; /* by feature: the sum of its values */
    id_array present;        /* the features of the class's examples */
    double own_mass, all_mass;
    double T, F; /* the examples in the class and outside it; a half if there are none */
} class_sums;

typedef struct sum_rule {
    /* Of a feature whose values sum to `own` in the class, and to `all` overall. */
    double (*weight)(const class_sums *s, double own, double all);
    double (*bias)(const class_sums *s);

    /* A feature that the class lacks must weigh a constant of the class plus this, which may be
     * NULL. Only the others are then stored. */
    double (*feature_rate)(const class_sums *s, double all);
    bool stores_all; /* for a rule that cannot promise that */
} sum_rule;

bool fit_by_sums(task *t, const examples *data, const learner_params *o, const sum_rule *rule,
                 predictor *p);
