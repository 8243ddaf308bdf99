/* From a document's scores to its labels. */
#pragma once

#include "classify/calibration.h"

/* What --top and --abstain ask for. */
typedef struct answering {
    size_t top; /* 0: the model's own answer */
    double least_probability;
    bool needs_margin;
    bool margin_is_lead; /* over the rival, not a score of its own */
} answering;

bool answering_from_options(task *t, const termsift_model *m, answering *a);

typedef struct verdict {
    const calibration *calibration;
    const uint32_t *class_sizes;
    const double *scores;
    double *logits;
    double log_total; /* of the softmax */
    uint32_t best;    /* of equals, the largest class, then the first */
    id_array labels;  /* the likeliest first; none if the model abstains */
    keyed *order;
} verdict;

bool verdict_init(task *t, verdict *v, const calibration *c, const uint32_t *class_sizes);

/* `scores` must last as long as the verdict is read. */
void decide(verdict *v, const answering *a, const double *scores);

/* The likeliest other class; NO_ID with several labels a document, where classes do not compete. */
uint32_t rival_of(const verdict *v, uint32_t class);

static inline double sigmoid_of(double logit)
{
    return 1 / (1 + exp(-logit));
}

static inline double probability_of(const verdict *v, uint32_t class)
{
    return v->calibration->is_multilabel
               ? sigmoid_of(v->logits[class])
               : exp(v->logits[class] - v->logits[v->best] - v->log_total);
}
