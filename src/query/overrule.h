/* A model's answer, with rules laid over it. */
#pragma once

#include "classify/labeller.h"
#include "query/matcher.h"

typedef struct judge {
    const termsift_model *model;
    answering answering;
    bool has_rules;
    rule_set rules;
    uint32_t *class_of; /* by rule; NO_ID if the model lacks it */
} judge;

/* From the options. */
bool judge_init(task *t, judge *j, const termsift_model *m);

typedef struct ruling {
    slice label; /* empty: no answer */
    double probability;
    uint32_t class, rule; /* either may be NO_ID; without an answer, the class is the likeliest */
} ruling;

/* One thread's room. */
typedef struct judging {
    const judge *judge;
    labeller labeller;
    matcher matcher;
    ARRAY(ruling) rulings; /* of the latest document; at least one */
} judging;

/* judging_finish is due even if this fails. */
bool judging_init(task *t, judging *room, const judge *j);
void judging_finish(judging *room);

bool judge_document(task *t, judging *room, const document *d, text_faults *faults);
