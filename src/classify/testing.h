/* A model against labelled documents. */
#pragma once

#include "classify/model.h"
#include "classify/outcome.h"

enum { MOST_CURVES = 24 };

/* Documents of one class that were given another label in its place. */
typedef struct confusion {
    uint32_t actual, predicted;
    uint64_t documents;
} confusion;

/* A class's documents by their probability for it: key_of_real, and 1 for one in the class. */
typedef struct ranking {
    uint32_t class;
    keyed *documents; /* in rising order */
} ranking;

typedef struct test_result {
    const termsift_model *model;
    string_list class_names; /* the model's, then those that it does not know */
    outcome outcome;
    quality quality;
    ARRAY(confusion) confusions; /* the commonest first */
    ARRAY(ranking) rankings;     /* for --report: of the largest classes that have two sides */
} test_result;

bool test_model(task *t, const termsift_model *m, const termsift_data *data, test_result *result);
