/* Compares backed-off answers with the truth, each with its ancestors, level by level. */
#pragma once

#include "classify/tested_documents.h"

typedef struct level_outcome {
    class_outcome nodes;    /* the sums over the level's nodes */
    uint64_t documents;     /* whose truth reaches the level */
    uint64_t answered;      /* of those: the answer reaches it too */
    uint64_t best_is_right; /* of those: the level's likeliest node is true */
} level_outcome;

typedef ARRAY(level_outcome) level_outcomes;

/* The sums over the nodes of all levels. */
class_outcome level_totals(const level_outcomes *levels);

/* Leaves `levels` empty for a model without a hierarchy. */
bool measure_levels(task *t, const termsift_model *m, tested_documents *documents,
                    level_outcomes *levels);
