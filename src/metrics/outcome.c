#include "metrics/outcome.h"

#include <math.h>

bool outcome_init(task *t, outcome *o, size_t classes)
{
    *o = (outcome){.classes = classes};
    return NEW(t, o->by_class, classes);
}

void outcome_add(outcome *o, const uint32_t *truth, size_t truth_count, answer given)
{
    size_t correct = 0;
    for (size_t i = 0; i < truth_count; i++) {
        bool is_given = is_among(truth[i], given.labels, given.label_count);
        o->by_class[truth[i]].support++;
        o->by_class[truth[i]].correct += is_given;
        correct += is_given;
    }
    for (size_t i = 0; i < given.label_count; i++)
        o->by_class[given.labels[i]].predicted++;
    o->documents++;
    o->answered += given.label_count > 0;
    o->exact += correct == truth_count && correct == given.label_count;
    reliability_bin *bin =
        &o->bins[MIN((size_t)(given.probability * RELIABILITY_BINS), RELIABILITY_BINS - 1)];
    bin->documents++;
    bin->correct += is_among(given.best, truth, truth_count);
    /* Rounded to 20 bits, so that the sum is exact and does not depend on the order of rows. */
    bin->probabilities += rint(given.probability * 0x1p20) * 0x1p-20;
}

class_outcome outcome_totals(const outcome *o)
{
    class_outcome all = {0};
    for (const class_outcome *c = o->by_class; c < o->by_class + o->classes; c++)
        all = (class_outcome){all.support + c->support, all.predicted + c->predicted,
                              all.correct + c->correct};
    return all;
}

quality quality_of(const outcome *o)
{
    double f1_sum = 0;
    size_t occurring = 0;
    for (const class_outcome *c = o->by_class; c < o->by_class + o->classes; c++) {
        occurring += c->support || c->predicted;
        f1_sum += f1_of(*c);
    }
    uint64_t best_is_right = 0;
    double gaps = 0;
    for (const reliability_bin *bin = o->bins; bin < o->bins + RELIABILITY_BINS; bin++) {
        best_is_right += bin->correct;
        gaps += fabs(bin->probabilities - (double)bin->correct);
    }
    return (quality){share_of(o->exact, o->documents), f1_of(outcome_totals(o)),
                     f1_sum / (double)MAX(occurring, 1), share_of(best_is_right, o->documents),
                     gaps / (double)MAX(o->documents, 1)};
}
