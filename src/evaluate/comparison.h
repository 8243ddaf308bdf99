/* The result of `compare`, and the steps that fill it. */
#pragma once

#include "evaluate/criteria.h"
#include "evaluate/settings.h"
#include "select/method.h"

enum { VARIANT_PLAIN, VARIANT_DISCOUNTED, VARIANTS };
enum { SPLIT_TRAIN, SPLIT_TEST, SPLITS };

typedef double criteria_row[CRITERIA];

typedef struct method_result {
    const method *method;
    criteria_row mean[VARIANTS][SPLITS]; /* over folds, then classes */

    /* Of the plain variant. */
    criteria_row *by_class;        /* on the ordering split; by place among the compared classes */
    criteria_row *by_fold[SPLITS]; /* over classes */
    double *curves; /* with --report, on the ordering split: K values of each charted measure */

    double robustness, stability;
    double noise_intercept, noise_slope, noise_sigma_k;

    size_t rank[VARIANTS]; /* from 1; equals share a rank, and under pareto a front does */
    bool ties_with_best;   /* the first method's lead over it is within the spread over folds */
} method_result;

typedef struct compared_class {
    uint32_t class, T, F;
    size_t terms;
    id_array own_noise; /* under --noise-words auto */
} compared_class;

typedef struct comparison {
    /* The request; all else starts as zeros. */
    comparison_settings settings;
    selection_settings selection;
    text_request terms;
    method_array methods;
    size_t K, folds;
    bool keeps_curves;

    dataset dataset;
    ARRAY(compared_class) classes;
    ARRAY(method_result) results; /* in the end: best first, without those that --require drops */
    unsigned ordering_split;

    const char *noise_source; /* "smart", "auto" or a path */
    bool *is_noise;           /* by term; NULL under auto */

    buffer recommendation;
} comparison;

/* One thread's scratch space. It starts as zeros. */
typedef struct comparison_worker {
    sides all, train, test;
    problem problem;
    selector selector;
    id_lists lists; /* by method */
    incidence test_incidence;
    judge judge;
    ARRAY(bool) is_noise, is_noise_at; /* by the matrix's term; by place in a list */
    const compared_class *noise_of;
} comparison_worker;

/* comparison.c: reads the data, and runs the steps below. */
bool compare_methods(task *t, const input *in, comparison *c);

/* noise_words.c */
bool noise_words_load(task *t, const comparison *c, string_list *words);
bool noise_words_choose(task *t, comparison *c, const string_list *words);
bool noise_words_of_class(task *t, const problem *whole, id_array *terms);

/* By the matrix's term. NULL on failure. */
const bool *noise_flags(task *t, const comparison *c, const compared_class *class,
                        comparison_worker *w);

/* cross_validation.c */
bool cross_validate(task *t, comparison *c, comparison_worker *workers);

/* resampling.c */
bool measure_robustness(task *t, comparison *c, comparison_worker *workers);
bool measure_noise_growth(task *t, comparison *c, comparison_worker *workers);

/* requirements.c; with no results yet, it only checks their syntax. */
bool apply_requirements(task *t, comparison *c);

/* ordering.c */
bool order_methods(task *t, comparison *c);

/* Whether the method's terms hold up on unseen documents by more than the spread over folds.
 */
bool beats_chance(const comparison *c, const method_result *r);

/* recommendation.c */
bool write_recommendation(task *t, comparison *c);
