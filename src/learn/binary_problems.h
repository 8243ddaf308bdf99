/* The two-class problems into which a learner of one boundary splits its data. */
#pragma once

#include "learn/learner.h"

typedef struct binary_problem {
    uint32_t positive, negative; /* classes; the negative one is NO_ID for all the rest */
    float positive_cost, negative_cost;
} binary_problem;

/* Begins the predictor, and lists its problems. Two classes need only one. */
binary_problem *plan_binary_problems(task *t, const examples *data, const learner_params *o,
                                     predictor *p);

/* The cost of an error on the example, with the sign of its side; 0 if it is on neither. */
static inline float signed_cost(const binary_problem *m, const example *e)
{
    if (example_is_in(e, m->positive))
        return m->positive_cost;
    return m->negative == NO_ID || example_is_in(e, m->negative) ? -m->negative_cost : 0;
}
