/* Reduces many classes to two-class problems: each class against the rest, or each pair. */
#pragma once

#include "learn/learner.h"

typedef struct binary_problem {
    uint32_t positive, negative; /* classes; the negative one is NO_ID for all the rest */
    float positive_cost, negative_cost;

    /* New documents of a small class fall short of the margin that its few examples reach. So a
     * score's height above -1 is multiplied by this, much as in the class-dependent temperatures of
     * Ye, Chen, Zhan and Chao (2020). */
    float gain;
} binary_problem;

/* Begins the predictor, and gives a problem for each of its outputs; two classes need only one.
 * NULL on failure. */
binary_problem *plan_binary_problems(task *t, const examples *data, const learner_params *o,
                                     predictor *p);

/* The cost of an error on the example, with the sign of its side; 0 if it is on neither. */
static inline float signed_cost(const binary_problem *p, const example *e)
{
    if (example_is_in(e, p->positive))
        return p->positive_cost * e->weight;
    return p->negative == NO_ID || example_is_in(e, p->negative) ? -p->negative_cost * e->weight
                                                                 : 0;
}
