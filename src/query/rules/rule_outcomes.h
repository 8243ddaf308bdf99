/* How well each rule finds the documents that are labelled with its name. */
#pragma once

#include "metrics/outcome.h"
#include "query/rules/matcher.h"

/* One thread's counts. They start as zeros. */
typedef struct rule_outcomes {
    uint64_t documents;
    ARRAY(class_outcome) by_rule; /* empty until the first document */
    id_array rule_of;             /* by a document's class id; NO_ID if no rule has that name */
} rule_outcomes;

/* Counts a labelled document that the matcher has just scored. */
bool rule_outcomes_add(task *t, rule_outcomes *o, const matcher *m, const document *d);

bool rule_outcomes_merge(task *t, rule_outcomes *into, const rule_outcomes *from);
