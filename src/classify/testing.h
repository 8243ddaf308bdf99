/* Tests a model on labelled documents. A label that the model lacks counts as an error. */
#pragma once

#include "classify/level_outcome.h"
#include "metrics/roc.h"
#include "read/input.h"

enum { MOST_CURVES = 24 };

/* Documents of one class that were given another label in its place. */
typedef struct confusion {
    uint32_t actual, predicted;
    uint64_t documents;
} confusion;

/* An answer is any label but the reject label. It is right if the likeliest class is. */
typedef struct coverage {
    uint64_t answered, right;
    uint64_t answered_in_scope; /* of the documents that do not have the reject label */
    roc_curve curve; /* right answers are inside, from the most confident down; with the curves */
} coverage;

typedef struct test_result {
    /* The request; all else starts as zeros. */
    const termsift_model *model;
    answer_policy policy;
    bool needs_curves, needs_mistakes;

    tested_documents documents;
    string_list class_names; /* the model's, then those that it does not know */
    outcome outcome;
    quality quality;
    top_quality top;
    coverage coverage;
    level_outcomes levels;       /* none without a hierarchy */
    ARRAY(confusion) confusions; /* the commonest first */
    keyed_array mistakes;        /* indexes of documents, the surest first; if they are needed */
    ARRAY(roc_curve) curves;     /* of the largest classes that have two sides */
    double *areas;               /* under each class's ROC curve; NaN if it has none */
    double mean_area;            /* of those that have one */
} test_result;

bool test_model(task *t, const input *in, test_result *result);

/* With few classes, the best five are most of them, and say little. */
static inline bool top_is_telling(const test_result *result)
{
    return result->model->calibration.classes >= 4 * (size_t)TOP_LABELS;
}

/* How many documents have the reject label as their own. */
static inline uint64_t out_of_scope(const test_result *result)
{
    uint32_t class = result->documents.reject_class;
    return class == NO_ID ? 0 : result->outcome.by_class[class].support;
}

/* test_ranking.c: adds the areas and the curves to a result that has its outcome. */
bool rank_documents(task *t, test_result *result);
