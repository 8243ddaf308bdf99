/* The scores of a term's lnc weights (Neu's real-valued scores, section 6.1). u and v are the means
 * in the class and in the rest. Variances are those of the population, as x(1-x) is in the table
 * scores. */
#include "score/score.h"

typedef struct weight_means means;
typedef struct weight_moments moments;

static means means_of(const term_weights *w)
{
    if (w->summary->has_means)
        return w->summary->means;
    means sums = {0, 0};
    for (const weight_run *run = w->runs; run < w->runs + w->count; run++) {
        sums.u += run->weight * run->in_class;
        sums.v += run->weight * run->in_rest;
    }
    w->summary->has_means = true;
    return w->summary->means = (means){finite_ratio(sums.u, w->T), finite_ratio(sums.v, w->F)};
}

/* For the scale-invariant scores. Weights are divided by the largest, so that all terms with one
 * nonzero weight and the same table tie exactly. */
static moments moments_of(const term_weights *w)
{
    if (w->summary->has_moments)
        return w->summary->moments;
    const weight_run *end = w->runs + w->count;
    double unit = fmax(fmax(end[-1].weight, -w->runs->weight), DBL_MIN);
    means m = {0, 0};
    for (const weight_run *run = w->runs; run < end; run++)
        m = (means){m.u + run->weight / unit * run->in_class,
                    m.v + run->weight / unit * run->in_rest};
    m = (means){m.u / w->T, m.v / w->F};
    means squares = {0, 0};
    for (const weight_run *run = w->runs; run < end; run++) {
        double weight = run->weight / unit;
        squares.u += (weight - m.u) * (weight - m.u) * run->in_class;
        squares.v += (weight - m.v) * (weight - m.v) * run->in_rest;
    }
    /* Weights have 40 binary places, so a smaller variance is only rounding error. */
    const double negligible = 0x1p-96;
    w->summary->has_moments = true;
    return w->summary->moments =
               (moments){m.u - m.v, squares.u < negligible * w->T ? 0 : squares.u / w->T,
                         squares.v < negligible * w->F ? 0 : squares.v / w->F};
}

/* Drops the last 16 bits, in which a table and its mirror image may differ. */
static double drop_low_bits(double value)
{
    double split = value * (0x1p16 + 1);
    return fabs(value) < 0x1p900 ? split - (split - value) : value;
}

static double ratio(const term_weights *w)
{
    means m = means_of(w);
    return finite_ratio(m.u, m.v + 1);
}

static double difference(const term_weights *w)
{
    means m = means_of(w);
    return m.u - m.v;
}

/* Each gap between neighbouring weights counts once for every pair that straddles it. */
static double distance(const term_weights *w)
{
    double sum = 0;
    double class_below = 0;
    double rest_below = 0;
    for (const weight_run *run = w->runs; run + 1 < w->runs + w->count; run++) {
        class_below += run->in_class;
        rest_below += run->in_rest;
        sum += (run[1].weight - run->weight) *
               (class_below * (w->F - rest_below) + rest_below * (w->T - class_below));
    }
    return sum;
}

static double point_biserial(const term_weights *w)
{
    moments m = moments_of(w);
    double between = m.gap * m.gap * (w->T * w->F) / (w->T + w->F);
    double within = w->T * m.class_variance + w->F * m.rest_variance;
    return drop_low_bits(copysign(sqrt(finite_ratio(between, between + within)), m.gap));
}

static double class_mean(const term_weights *w)
{
    return means_of(w).u;
}

static double relative_difference(const term_weights *w)
{
    means m = means_of(w);
    return finite_ratio(m.u - m.v, m.u + m.v + 1);
}

static double fisher(const term_weights *w)
{
    moments m = moments_of(w);
    return drop_low_bits(finite_ratio(m.gap * m.gap, m.class_variance + m.rest_variance));
}

static double signal_to_noise(const term_weights *w)
{
    moments m = moments_of(w);
    return drop_low_bits(finite_ratio(m.gap, sqrt(m.class_variance) + sqrt(m.rest_variance)));
}

/* Mann and Whitney's U, less the TF/2 that chance would give. */
static double excess_of_pairs_won(const term_weights *w)
{
    double won = 0;
    double rest_below = 0;
    for (const weight_run *run = w->runs; run < w->runs + w->count; rest_below += run++->in_rest)
        won += run->in_class * (rest_below + run->in_rest / 2.0);
    return won - w->T * w->F / 2;
}

static double auc(const term_weights *w)
{
    return 0.5 + finite_ratio(fabs(excess_of_pairs_won(w)), w->T * w->F);
}

double wilcoxon_p_value(const term_weights *w)
{
    double m = w->T + w->F;
    double untied = 0; /* m^3 - sum t^3, without the cancellation */
    for (const weight_run *run = w->runs; run < w->runs + w->count; run++) {
        double tied = (double)run->in_class + run->in_rest;
        untied += tied * (m - tied) * (m + tied);
    }
    double variance = w->T * w->F * untied / (12 * m * (m - 1));
    return erfc(finite_ratio(fmax(fabs(excess_of_pairs_won(w)) - 0.5, 0), sqrt(2 * variance)));
}

/* Twice the area between the ROC curve's hull and the chord over these runs, by quickhull. */
static double area_above_chord(const weight_run *runs, size_t count, uint64_t in_class,
                               uint64_t in_rest)
{
    double area = 0;
    for (;;) {
        int64_t highest = 0;
        size_t corner = 0;
        uint64_t up[2] = {0, 0}; /* so far, and at the corner */
        uint64_t across[2] = {0, 0};
        for (size_t i = count; i > 1; i--) {
            up[0] += runs[i - 1].in_class;
            across[0] += runs[i - 1].in_rest;
            int64_t height = (int64_t)(up[0] * in_rest) - (int64_t)(across[0] * in_class);
            if (height > highest) {
                highest = height;
                corner = i - 1;
                up[1] = up[0];
                across[1] = across[0];
            }
        }
        if (!highest)
            return area;
        area += (double)highest + area_above_chord(runs + corner, count - corner, up[1], across[1]);
        count = corner;
        in_class -= up[1];
        in_rest -= across[1];
    }
}

static double auc_hull(const term_weights *w)
{
    return 0.5 + finite_ratio(area_above_chord(w->runs, w->count, (uint64_t)w->T, (uint64_t)w->F),
                              2 * w->T * w->F);
}

/* clang-format off */
const score weight_scores[] = {
    {"lnc-ratio", "pi1", OF_WEIGHTS(ratio), 0, "u/(v+1)",
     "Close to lnc-mean, since v is small; favours stop words."},
    {"lnc-difference", "pi4", OF_WEIGHTS(difference), SCORE_SIGNED, "u - v",
     "Rocchio's weights: rate-difference, with repeats and length taken into account."},
    {"lnc-distance", "pi8", OF_WEIGHTS(distance), 0, "the sum of |difference| over the T x F pairs",
     "The counterpart of hamming; favours stop words."},
    {"lnc-correlation", "pi9", OF_WEIGHTS(point_biserial), SCORE_SIGNED, "the point-biserial correlation",
     "The counterpart of correlation; good for long documents, where repeats matter."},
    {"lnc-mean", "pi18", OF_WEIGHTS(class_mean), 0, "u",
     "The class's centroid; use it with --stopwords."},
    {"lnc-relative-difference", "pi22", OF_WEIGHTS(relative_difference), SCORE_SIGNED, "(u-v)/(u+v+1)",
     "Much like lnc-difference."},
    {"lnc-fisher", "pi23", OF_WEIGHTS(fisher), 0, "(u-v)^2 / (the sum of the two variances)",
     "Fisher's discriminant on weights."},
    {"lnc-signal-to-noise", "pi24", OF_WEIGHTS(signal_to_noise), SCORE_SIGNED, "(u-v) / (the sum of the two deviations)",
     "Like lnc-fisher, with a sign and fewer stop words."},
    {"lnc-auc", "pi25", OF_WEIGHTS(auc), 0, "max(AUC, 1 - AUC)",
     "How well the term's weight alone orders the documents; adds Wilcoxon's p-value."},
    {"lnc-auc-hull", "pi26", OF_WEIGHTS(auc_hull), 0, "the area under the ROC curve's convex hull",
     "Like lnc-auc, at the best thresholds only."},
};
/* clang-format on */

const size_t weight_score_count = COUNT_OF(weight_scores);
