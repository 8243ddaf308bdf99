/* What every learner makes, and how it scores a document.
 *
 *     features --weights--> units --votes--> machines --> classes
 *
 * In a linear predictor the units are the machines. Otherwise they are stored documents, neighbours
 * or support vectors, and `weights` is their inverted index. A machine stands for a class, or for a
 * pair of classes. */
#pragma once

#include "learn/weight_table.h"

typedef enum unit_kind { UNITS_LINEAR, UNITS_NEIGHBOURS, UNITS_POLYNOMIAL, UNITS_RBF } unit_kind;

enum { MOST_PAIRED_CLASSES = 256 };

typedef struct predictor {
    size_t classes, machines;
    bool by_pairs;
    weight_table weights, votes;
    float *biases; /* by machine */

    /* Optional, and added to each weight of a linear predictor. They keep smoothed ones sparse. */
    float *machine_rates, *feature_rates;

    unit_kind kind;
    uint32_t order; /* the number of neighbours, or the polynomial's degree */
    float gamma, coef0;
    double *unit_squares; /* of RBF units: their squared lengths */

    bool stopped_early; /* the solver reached its limit before its tolerance */
} predictor;

/* The machine whose score is positive for `high` and negative for `low`. */
static inline size_t pair_machine(size_t low, size_t high)
{
    return high * (high - 1) / 2 + low;
}

/* Sets the number of machines, and allocates the biases. */
bool predictor_begin(task *t, predictor *p, size_t classes, bool by_pairs);

/* Derives what is not stored. */
bool predictor_finish(task *t, predictor *p);

void predictor_adopt(pool *owner, predictor *p);
bool predictor_is_finite(const predictor *p);

/* One thread's room for scoring. */
typedef struct scoring {
    const predictor *predictor;
    double *scores; /* by class */
    double *machines, *units;
    double *slopes; /* of each unit's output, at the latest document */
    uint32_t *nearest;
    bool is_wide;
} scoring;

bool scoring_init(task *t, scoring *s, const predictor *p);

/* By pairs, a class scores its worst result against any other (Simpson's rule). That is the winner
 * of the vote whenever one class beats all the rest. */
void score_vector(scoring *s, sparse_vector x);

/* After score_vector: what each entry adds to the lead of `class` over `rival`, which is NO_ID for
 * the class's own score. For kernels it is the entry times the slope at the document, with its
 * length held fixed. */
void explain_vector(scoring *s, sparse_vector x, uint32_t class, uint32_t rival,
                    double *contributions);

/* Leaves a feature's weight for each class in `scores`, as if the units were linear. By pairs it is
 * the mean over the class's machines. */
void score_feature(scoring *s, uint32_t feature_id);
