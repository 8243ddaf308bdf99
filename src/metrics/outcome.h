/* Counts how predictions compare with the true labels, and derives accuracy, F1 and the calibration
 * error. The results do not depend on the order of the documents. */
#pragma once

#include "base/task.h"

enum { RELIABILITY_BINS = 15 };

typedef struct class_outcome {
    uint64_t support, predicted, correct; /* documents that are in it, were given it, or both */
} class_outcome;

/* The documents whose best label has a probability within one fifteenth of the range. */
typedef struct reliability_bin {
    uint64_t documents, correct;
    double probabilities; /* their sum */
} reliability_bin;

typedef struct outcome {
    size_t classes; /* the model's, then those that it does not know */
    class_outcome *by_class;
    uint64_t documents, answered;
    uint64_t exact; /* documents that were given exactly their labels */
    reliability_bin bins[RELIABILITY_BINS];
} outcome;

/* What the outcome needs of one prediction. */
typedef struct answer {
    const uint32_t *labels;
    uint32_t label_count, best;
    double probability; /* of the best */
} answer;

bool outcome_init(task *t, outcome *o, size_t classes);
void outcome_add(outcome *o, const uint32_t *truth, size_t truth_count, answer given);

/* The sums over the classes. */
class_outcome outcome_totals(const outcome *o);

typedef struct quality {
    double accuracy, micro_f1, macro_f1, precision_at_1, calibration_error;
} quality;

/* The macro average is over the classes that occur or are predicted. */
quality quality_of(const outcome *o);

static inline double share_of(uint64_t part, uint64_t whole)
{
    return whole ? (double)part / (double)whole : 0;
}

static inline double f1_of(class_outcome c)
{
    return share_of(2 * c.correct, c.support + c.predicted);
}
