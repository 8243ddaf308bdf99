/* `compare`: cross-validates selection methods on each class against the rest, ranks the methods,
 * and recommends one. Criteria come in two variants: plain, and with noise words discounted. */
#pragma once

#include "evaluate/fold_worker.h"
#include "evaluate/settings.h"

enum { VARIANT_PLAIN, VARIANT_DISCOUNTED, VARIANTS };
enum { SPLIT_TRAIN, SPLIT_TEST, SPLITS };

typedef double criteria_row[CRITERIA];

typedef struct method_result {
    const method *method;
    criteria_row mean[VARIANTS][SPLITS]; /* over folds, then classes */

    /* These three are of the plain variant. */
    criteria_row *by_class;        /* on the ordering split; parallel to comparison.classes */
    criteria_row *by_fold[SPLITS]; /* means over the classes */
    double *curves; /* with --report, on the ordering split: K values of each charted measure */

    double robustness, stability;
    double noise_intercept, noise_slope, noise_sigma_k;

    size_t rank[VARIANTS]; /* from 1; tied methods share a rank, as does a Pareto front */
    bool ties_with_best;   /* the best method's lead is within the spread over the folds */
} method_result;

typedef struct compared_class {
    uint32_t class, T, F;
    size_t terms;       /* that pass --min-df and --max-df */
    id_array own_noise; /* its noise words under --noise-words auto */
} compared_class;

typedef struct comparison {
    /* The caller sets this group of fields, and zeroes the others. K is the length of a list. */
    comparison_settings settings;
    selection_settings selection;
    text_request terms;
    method_array methods;
    size_t K, folds;
    bool keeps_curves;

    dataset dataset;
    ARRAY(compared_class) classes;
    ARRAY(method_result) results; /* in the end: best first, without those that --require drops */
    unsigned ordering_split;      /* the SPLIT_ whose figures rank the methods */
    fold_worker *workers;         /* by thread */

    const char *noise_source; /* "smart", "auto" or a path */
    bool *is_noise;           /* by term; NULL under auto */

    buffer recommendation;
} comparison;

/* Reads the data and fills `c`. The results do not depend on the number of threads. */
bool compare_methods(task *t, const input *in, comparison *c);

/* Whether the method's terms tell the classes apart on unseen documents better than chance. */
bool beats_chance(const comparison *c, const method_result *r);

/* The steps of compare_methods, in order. Each file in this folder explains its step. */
bool noise_words_load(task *t, comparison *c, string_list *words);
bool noise_words_choose(task *t, comparison *c, const string_list *words);
bool noise_words_of_class(task *t, const problem *whole, id_array *terms);
bool cross_validate(task *t, comparison *c);
bool resample(task *t, comparison *c, bool is_on_noise);
bool apply_requirements(task *t, comparison *c);
bool order_methods(task *t, comparison *c);
bool write_recommendation(task *t, comparison *c);

/* Which matrix terms are noise for the class, until the worker's next call; NULL on failure. */
const bool *noise_flags(task *t, const comparison *c, const compared_class *class, fold_worker *w);
