/* Descriptive statistics: totals, confidence intervals, quantiles and the fit of Zipf's law. */
#pragma once

#include "base/sort.h"
#include "metrics/outcome.h"

typedef struct confidence_interval {
    double low, high;
} confidence_interval;

/* Wilson's 95% interval for the proportion part / whole. */
confidence_interval wilson_interval(uint64_t part, uint64_t whole);

/* Interpolates linearly between the keys, which come from key_of_real. There must be a key. */
double quantile_of(const keyed_array *sorted, double share);

/* Terms ranked by their occurrences, with the fitted law occurrences = alpha * rank^-beta. */
typedef struct zipf_fit {
    keyed_array terms; /* the commonest first; the key is ~occurrences, and the value a term's id */
    size_t hapaxes;    /* the terms that occur once */
    double alpha, beta;
} zipf_fit;

/* `fit` starts as zeros. Terms that never occur are left out; with none left, alpha is NaN. */
bool fit_zipf_law(task *t, const uint64_t *occurrences, size_t term_count, zipf_fit *fit);

/* Ranks start at 1. */
static inline double occurrences_at(const zipf_fit *fit, size_t rank)
{
    return (double)~fit->terms.items[rank - 1].key;
}
