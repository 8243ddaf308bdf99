/* How much each training document counts: its --weight times its class's --class-weight. */
#pragma once

#include "classify/train/splits.h"
#include "learn/examples.h"

/* Fills in the --class-weight of each class. */
bool weigh_classes(task *t, const training *tr, double *by_class);

/* Sets tr->weights, unless every document counts once. */
bool training_weigh(task *t, training *tr);

static inline float weight_of_row(const training *tr, uint32_t row)
{
    return tr->weights ? tr->weights[row] : 1;
}

/* Fills in the weights of the examples that were made from `rows`, and the classes' sums. */
bool weigh_examples(task *t, const training *tr, const id_array *rows, examples *data);

/* The mean weight of the held-out documents. Calibration divides by it, as weights add no evidence.
 */
double mean_held_weight(const training *tr);
