/* How well each rule finds the documents that are labelled with its name. */
#pragma once

#include "query/rules/matcher.h"

/* As a class_outcome, but all threads add to it. */
typedef struct rule_outcome {
    _Atomic uint64_t support, predicted, correct;
} rule_outcome;

/* Counts a labelled document that the matcher has just scored. `rule_of` is the thread's own map
 * from class ids to rules, and starts as zeros. */
bool count_rule_outcomes(task *t, const matcher *m, const document *d, id_array *rule_of,
                         rule_outcome *by_rule);
