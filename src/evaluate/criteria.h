/* Measures how well a list of K terms separates a class from the rest on some documents (Neu,
 * sections 2.7 to 2.11). A pair is one document of the class and one of the rest. */
#pragma once

#include "score/contingency.h"
#include "select/partition.h"
#include "simd/kernels.h"

/* What is measured of the first k terms. */
typedef enum measure {
    MEASURE_THETA,     /* the share of (class, rest) pairs that they separate */
    MEASURE_SIGMA,     /* the mean Hamming distance of those pairs */
    MEASURE_NOISE,     /* how many are noise words */
    MEASURE_F1,        /* of Bernoulli naive Bayes, fitted on the training documents */
    MEASURE_RHO,       /* the least Hamming distance of a pair */
    MEASURE_PHI,       /* the mean of 1 - 0.99^distance */
    MEASURE_VARIATION, /* the distances' coefficient of variation */
    MEASURE_EDGE,      /* the sum of a/T - b/F, signed as in training: about 0 for chance terms */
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

/* A term's share of naive Bayes's log odds: every document gets `absence`, and a document that has
 * the term also gets `presence`. */
typedef struct bayes_term {
    double absence, presence;
} bayes_term;

bayes_term bayes_term_of(uint64_t a, uint64_t b, uint64_t T, uint64_t F);

/* The documents that are given the class, since base_odds + evidence[pattern] > 0. A pattern's
 * evidence is the sum of `presence` over its terms. */
side_counts bayes_positives(const partition *p, double base_odds, const double *evidence);

static inline double f1_of_positives(side_counts given, const incidence *in)
{
    return finite_ratio(2.0 * given.a, (double)given.a + given.b + in->T);
}

/* A list of up to K terms. */
typedef struct evaluated_list {
    const uint32_t *terms;
    const bool *is_noise; /* parallel to `terms` */
    size_t count, K;
} evaluated_list;

typedef struct known_set {
    double measures[MEASURE_EDGE]; /* each list sums its own edge, and counts its own noise */
    size_t distances;              /* where they start in known_distances */
} known_set;

/* One thread's workspace. Starts as zeros, and may be opened again. */
typedef struct evaluator {
    const incidence *training, *documents;
    partition partition;
    id_array terms;                  /* of the list so far; the partition may lag behind */
    ARRAY(uint64_t) bits;            /* by pattern: which of the terms it has */
    ARRAY(double) evidence;          /* by pattern: what they add to the class's log odds */
    ARRAY(uint64_t) distances;       /* the number of pairs at each Hamming distance */
    ARRAY(uint64_t) moved, lists[4]; /* scratch for move_separated_pairs */
    ARRAY(bool) has_term;            /* by pattern: whether it has the term being added */

    /* Many lists begin with the same terms in some order, so each set is measured only once. */
    string_set sets; /* each is its ids, rising */
    ARRAY(known_set) known;
    ARRAY(uint64_t) known_distances;
} evaluator;

/* The lists that follow were chosen on `training`, and are measured on `documents`. */
void evaluator_open(evaluator *j, const incidence *training, const incidence *documents);

/* If `is_discounted`, a noise word keeps its position but counts only as noise. `curves`, unless
 * NULL, gets K values of each charted measure in turn. */
bool evaluate_terms(task *t, evaluator *j, const evaluated_list *list, bool is_discounted,
                    double criteria[CRITERIA], float *curves);
void evaluator_release(evaluator *j);
