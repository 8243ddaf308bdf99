/* A model's answer, with rules laid over it. */
#pragma once

#include "classify/labeller.h"
#include "query/matcher.h"

typedef struct overruling {
    const termsift_model *model;
    answering answering;
    bool has_rules;
    rule_set rules;
    uint32_t *class_of; /* by rule; NO_ID if the model lacks it */
} overruling;

/* From the options. */
bool overruling_init(task *t, overruling *shared, const termsift_model *m);

typedef struct ruling {
    slice label; /* empty: no answer */
    double probability;
    uint32_t class, rule; /* either may be NO_ID; without an answer, the class is the likeliest */
} ruling;

/* One thread's room. */
typedef struct overruler {
    const overruling *overruling;
    labeller labeller;
    matcher matcher;
    ARRAY(ruling) rulings; /* of the latest document; at least one */
} overruler;

/* overruler_finish is due even if this fails. */
bool overruler_init(task *t, overruler *room, const overruling *shared);
void overruler_finish(overruler *room);

bool find_rulings(task *t, overruler *room, const document *d, text_faults *faults);
