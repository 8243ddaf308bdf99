/* How good a list of terms is, on some documents (Neu, sections 2.7 to 2.11). */
#pragma once

#include "score/contingency.h"
#include "select/partition.h"
#include "simd/kernels.h"

/* What is measured of the first k terms. */
typedef enum measure {
    MEASURE_THETA, /* the share of (class, rest) pairs that they separate */
    MEASURE_SIGMA, /* the mean Hamming distance of those pairs */
    MEASURE_NOISE, /* how many are noise words */
    MEASURE_F1,    /* of Bernoulli naive Bayes, fitted on the training documents */
    MEASURE_RHO,
    MEASURE_PHI,
    MEASURE_VARIATION,
    MEASURE_EDGE, /* the sum of x - y, each signed as in training: 0 if the terms are chance */
    MEASURES
} measure;

enum { CHARTED_MEASURES = MEASURE_F1 + 1 };

/* Summaries over k = 1 to K, in the order of compare's columns. */
typedef enum criterion {
    THETA_AUC,
    THETA_K,
    SIGMA_AUC,
    SIGMA_K,
    NOISE_AUC,
    NOISE_K,
    RHO_AUC,
    PHI_AUC,
    VARIATION_MEAN,
    F1_MEAN,
    F1_K,
    EDGE, /* not a column */
    CRITERIA
} criterion;

const char *criterion_name(criterion c);

/* What a term adds to naive Bayes's log odds: for every document, and further for one that has it.
 */
typedef struct bayes_term {
    double absence, presence;
} bayes_term;

bayes_term bayes_term_of(uint64_t a, uint64_t b, uint64_t T, uint64_t F);

/* `evidence` is the sum of `presence`, by pattern. */
double bayes_f1(const partition *p, double base_odds, const double *evidence);

/* The list, and all that is known of it from training. */
typedef struct judged_list {
    const uint32_t *terms;
    const bool *is_noise; /* by place */
    size_t count, K;
    const incidence *training;
} judged_list;

/* One thread's scratch space. It starts as zeros. */
typedef struct judge {
    const kernels *kernels;
    partition partition;
    ARRAY(uint64_t) bits;      /* by pattern: which of the terms it has */
    ARRAY(double) evidence;    /* by pattern: what they add to the class's log odds */
    ARRAY(uint64_t) distances; /* the number of pairs at each */
    ARRAY(uint64_t) moved, lists[4];
    ARRAY(bool) has_term;
} judge;

/* In the discounted variant a noise word keeps its place, but counts only as noise. `curves`, if it
 * is not NULL, gets K values of each charted measure in turn. */
bool judge_list(task *t, judge *j, const judged_list *list, const incidence *documents,
                bool is_discounted, double criteria[CRITERIA], float *curves);
void judge_release(judge *j);
