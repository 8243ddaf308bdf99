/* Tests Bernoulli naive Bayes on the first 1 to K terms of a list. It gives the f1_mean of
 * `compare` without the other criteria, whose distances between documents cost far more. */
#pragma once

#include "evaluate/criteria.h"

/* Giving every document the class has an F1 of 2/3 where half are in it, and a search finds that
 * out. Cohen's kappa is F1 corrected for chance, and gives such a guess 0. */
typedef enum yardstick { BY_F1, BY_KAPPA, YARDSTICKS } yardstick;

typedef struct agreement {
    double of[YARDSTICKS];
} agreement;

/* Starts as zeros, and may be reused. */
typedef struct bayes_trial {
    partition partition;
    real_array evidence; /* by pattern */
    double base_odds;
    size_t terms;
    agreement latest, sums;
} bayes_trial;

bool bayes_trial_begin(task *t, bayes_trial *b, const incidence *test, double prior_odds);
void bayes_trial_add(bayes_trial *b, uint32_t term, bayes_term fitted);

/* A list of fewer than K terms keeps its last values. */
agreement bayes_trial_means(const bayes_trial *b, size_t K);
