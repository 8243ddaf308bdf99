/* `compare`: cross-validates selection methods on each class against the rest, ranks the methods,
 * and recommends one. Criteria come in two variants: plain, and with noise words discounted. */
#pragma once

#include "evaluate/fold_worker.h"
#include "evaluate/settings.h"

enum { VARIANT_PLAIN, VARIANT_DISCOUNTED, VARIANTS };
enum { SPLIT_TRAIN, SPLIT_TEST, SPLITS };
enum { FIRST_TERMS = 12 };

typedef double criteria_row[CRITERIA];

typedef struct method_result {
    const method *method;
    criteria_row mean[VARIANTS][SPLITS]; /* over folds, then classes */

    /* These three are of the plain variant. */
    criteria_row *by_class;        /* on the ordering split; parallel to comparison.classes */
    criteria_row *by_fold[SPLITS]; /* means over the classes */
    double *curves; /* with --report, on the ordering split: K values of each charted measure */

    /* The start of its list for the shown class in the first fold. */
    uint32_t first_terms[FIRST_TERMS], first_term_count; /* ids in the dataset */
    bool marks_rest[FIRST_TERMS];

    double robustness, stability;
    double noise_intercept, noise_slope, noise_sigma_k;

    size_t rank[VARIANTS]; /* from 1; tied methods share a rank, as does a Pareto front */
    bool ties_with_best;   /* the best method's lead is within the spread over the folds */
} method_result;

typedef struct compared_class {
    uint32_t class, T, F;
    bool lacks_side;    /* under the bonds, some fold has no documents on one side */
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
    bonds bonds;
    ARRAY(compared_class) classes;
    ARRAY(method_result) results; /* in the end: best first, without those that --require drops */
    size_t shown_class;           /* the index in `classes` of the one whose first terms are kept */
    unsigned ordering_split;      /* the SPLIT_ whose figures rank the methods */
    fold_worker *workers;         /* by thread */

    const struct language *noise_language; /* whose stop list is the noise, or NULL */
    const char *noise_source;              /* if not: "smart", "auto", "none" or a path */
    bool *is_noise;                        /* by term; NULL under auto */

    buffer recommendation;
} comparison;

/* Reads the data and fills `c`. The results do not depend on the number of threads. */
bool compare_methods(task *t, const input *in, comparison *c);

/* Whether the method's terms tell the classes apart on unseen documents better than chance. */
bool beats_chance(const comparison *c, const method_result *r);

/* Whether `r` leads `other` on unseen documents by more than the spread over the folds. */
bool leads_clearly_on(const comparison *c, criterion by, const method_result *r,
                      const method_result *other);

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
