#include "metrics/statistics.h"

#include <math.h>

confidence_interval wilson_interval(uint64_t part, uint64_t whole)
{
    const double z = 1.959964;
    double n = (double)whole;
    double share = share_of(part, whole);
    double middle = (double)part + z * z / 2;
    double margin = z * sqrt(n * share * (1 - share) + z * z / 4);
    return (confidence_interval){fmax((middle - margin) / (n + z * z), 0),
                                 fmin((middle + margin) / (n + z * z), 1)};
}

double quantile_of(const keyed_array *sorted, double share)
{
    double index = share * (double)(sorted->count - 1);
    double below = real_of_key(sorted->items[(size_t)floor(index)].key);
    double above = real_of_key(sorted->items[(size_t)ceil(index)].key);
    return below + (above - below) * (index - floor(index));
}

/* Least squares on the logarithms. With the weights 1 / rank every decade of ranks counts alike;
 * without them the terms that occur once or twice would decide alone. */
bool fit_zipf_law(task *t, const uint64_t *occurrences, size_t term_count, zipf_fit *fit)
{
    for (size_t term = 0; term < term_count; term++) {
        fit->hapaxes += occurrences[term] == 1;
        if (occurrences[term] && !array_push(t, &fit->terms, (keyed){~occurrences[term], term}))
            return false;
    }
    if (!keyed_array_sort(t, &fit->terms))
        return false;
    struct {
        double w, x, y, xx, xy;
    } sum = {0};
    for (size_t rank = 1; rank <= fit->terms.count; rank++) {
        double weight = 1 / (double)rank;
        double x = log((double)rank);
        double y = log(occurrences_at(fit, rank));
        sum.w += weight;
        sum.x += weight * x;
        sum.y += weight * y;
        sum.xx += weight * x * x;
        sum.xy += weight * x * y;
    }
    double spread = sum.w * sum.xx - sum.x * sum.x; /* 0 for a single term */
    fit->beta = spread > 0 ? fmax((sum.x * sum.y - sum.w * sum.xy) / spread, 0) : 0;
    fit->alpha = exp((sum.y + fit->beta * sum.x) / sum.w);
    return true;
}
