#include "report/charts/test_charts.h"

#include "report/plot.h"
#include "table/class_order.h"

#include <math.h>

enum { CURVES_PER_CHART = 6 };

/* Points of a curve that are nearer than this, as a share of the chart's side, look like one. */
#define MIN_STEP 0.01

typedef struct rates {
    double outside, inside;
} rates;

static double distance_on_chart(rates a, rates b)
{
    return hypot(sqrt(a.outside) - sqrt(b.outside), a.inside - b.inside);
}

static void move_pen(plot *p, rates *pen, rates to)
{
    plot_point(p, to.outside, to.inside);
    *pen = to;
}

static void extend_curve(plot *p, rates *pen, rates from, rates to)
{
    double length = distance_on_chart(from, to);
    if (length >= MIN_STEP && distance_on_chart(*pen, from) > 0)
        move_pen(p, pen, from); /* the corner before a long step */
    /* The square-root axis bends a sloping step, most at its start, so it is drawn in pieces. */
    bool slopes = to.outside > from.outside && to.inside > from.inside;
    int steps = slopes ? 1 + (int)(length / (3 * MIN_STEP)) : 1;
    for (int i = 1; i <= steps; i++) {
        double along = pow((double)i / steps, 2);
        rates next = {from.outside * (1 - along) + to.outside * along,
                      from.inside * (1 - along) + to.inside * along};
        if (distance_on_chart(*pen, next) >= MIN_STEP)
            move_pen(p, pen, next);
    }
}

static void plot_curve(plot *p, const roc_point *points, size_t count)
{
    roc_point all = points[count - 1];
    rates from = {0, 0};
    rates pen;
    move_pen(p, &pen, from);
    for (size_t i = 0; i < count; i++) {
        rates to = {share_of(points[i].outside, all.outside),
                    share_of(points[i].inside, all.inside)};
        extend_curve(p, &pen, from, to);
        from = to;
    }
    if (distance_on_chart(pen, from) > 0)
        move_pen(p, &pen, from);
}

static void plot_own_answers(plot *p, const test_result *result, const roc_curve *r)
{
    class_outcome c = result->outcome.by_class[r->class];
    uint64_t outside = r->points.items[r->points.count - 1].outside;
    plot_labelled(p, share_of(c.predicted - c.correct, outside), share_of(c.correct, c.support),
                  slice_of("its own answers"));
}

static void draw_roc_chart(html *h, const test_result *result, const roc_curve *curves,
                           size_t count)
{
    plot p = {h, "A ROC curve for each class",
              .x = {"Others taken for it (false positives)", SCALE_SQRT, true, 0, 1},
              .y = {"Found (recall)", SCALE_LINEAR, true, 0, 1}};
    const string_list *names = &result->class_names;
    html_put(h, "<div class=\"roc\">");
    plot_begin(&p);
    for (size_t i = 0; i < count; i++) {
        plot_series(&p, MARK_POINTS, nth_style(i, "hollow unlisted unlabelled").text,
                    strings_at(names, curves[i].class));
        plot_own_answers(&p, result, curves + i);
    }
    for (size_t i = 0; i < count; i++) {
        plot_series(&p, MARK_LINE, nth_style(i, "unlisted").text,
                    strings_at(names, curves[i].class));
        plot_curve(&p, curves[i].points.items, curves[i].points.count);
    }
    plot_series(&p, MARK_LINE, "ink thin dashed guide", slice_of(""));
    plot_curve(&p, &(roc_point){1, 1}, 1); /* guessing */
    plot_end(&p, NULL);
    html_put(h, "<ul>");
    for (size_t i = 0; i < count; i++)
        html_print(h, "<li><i class=\"swatch line %s\"></i>%s <b>AUC&nbsp;%.4f</b></li>",
                   nth_style(i, "").text, html_bdi(h, strings_at(names, curves[i].class)),
                   curves[i].area);
    html_put(h, "</ul></div>\n");
}

static void order_curves(const test_result *result, roc_curve ordered[static MOST_CURVES])
{
    keyed order[2 * MOST_CURVES];
    const roc_curve *curves = result->curves.items;
    for (size_t i = 0; i < result->curves.count; i++)
        order[i] = (keyed){class_key(strings_at(&result->class_names, curves[i].class)), i};
    sort_keyed(order, order + MOST_CURVES, result->curves.count);
    for (size_t i = 0; i < result->curves.count; i++)
        ordered[i] = curves[order[i].value];
}

void draw_roc_curves(html *h, const test_result *result)
{
    size_t count = result->curves.count;
    html_put(h, "<h2>ROC curves</h2>\n<p class=\"note\">");
    if (!count) {
        html_put(h,
                 "There are none: a curve needs documents both in a class and outside it.</p>\n");
        return;
    }
    html_put(h, "A curve shows how much of a class is found, and at what cost in false alarms, as "
                "the probability asked of a document is lowered. Up and to the left is better. The "
                "area under it (AUC) is the chance that a document of the class gets a higher "
                "probability than one outside it: 1 is perfect, and 0.5 is guessing. The "
                "horizontal axis is a square-root scale, to spread out the low rates. A ring marks "
                "the model's own answers, and the thin grey line is guessing.");
    if (count == MOST_CURVES && result->model->calibration.classes > count)
        html_print(h, " These are the %zu largest classes that the model knows.", count);
    html_put(h, "</p>\n<div class=\"columns\">");
    roc_curve curves[MOST_CURVES];
    order_curves(result, curves);
    size_t charts = MAX((count + CURVES_PER_CHART - 1) / CURVES_PER_CHART, MIN(count, 2));
    for (size_t i = 0; i < charts; i++) {
        size_t first = i * count / charts;
        draw_roc_chart(h, result, curves + first, (i + 1) * count / charts - first);
    }
    html_put(h, "</div>\n");
}

static const plot_axis probability_axis = {"Probability of the likeliest label", SCALE_LINEAR, true,
                                           0, 1};

static void draw_bins(html *h, const outcome *o)
{
    plot p = {h, "The share of right labels at each probability", probability_axis,
              .y = {"It was right", SCALE_LINEAR, true, 0, 1}, .has_intervals = true};
    html_put(h, "<div class=\"reliability\"><h3>Stated against observed</h3>");
    plot_begin(&p);
    plot_series(&p, MARK_POINTS, "c0 unlabelled", slice_of(""));
    for (const reliability_bin *bin = o->bins; bin < o->bins + RELIABILITY_BINS; bin++) {
        if (!bin->documents)
            continue;
        confidence_interval likely = wilson_interval(bin->correct, bin->documents);
        plot_interval(&p, bin->probabilities / (double)bin->documents,
                      share_of(bin->correct, bin->documents),
                      slice_of(counted(bin->documents, "document").text), likely.low, likely.high);
    }
    plot_series(&p, MARK_LINE, "ink thin dashed guide", slice_of(""));
    plot_point(&p, 0, 0);
    plot_point(&p, 1, 1);
    plot_end(
        &p, "Each dot is a bin. Its line is a 95% interval, which is longer with fewer documents.");
    html_put(h, "</div>");
}

static void draw_bin_sizes(html *h, const outcome *o)
{
    plot p = {h, "The number of documents at each probability", probability_axis,
              .y = {.title = "Documents"}};
    html_put(h, "<div class=\"sureness\"><h3>How sure the model is</h3>");
    plot_begin(&p);
    for (int is_wrong = 0; is_wrong <= 1; is_wrong++) {
        plot_series(&p, MARK_BARS, is_wrong ? "c1" : "c0", slice_of(is_wrong ? "wrong" : "right"));
        for (size_t i = 0; i < RELIABILITY_BINS; i++) {
            reliability_bin bin = o->bins[i];
            plot_point(&p, ((double)i + 0.5) / RELIABILITY_BINS,
                       (double)(is_wrong ? bin.documents - bin.correct : bin.correct));
        }
    }
    plot_end(&p, NULL);
    html_put(h, "</div>");
}

void draw_reliability(html *h, const test_result *result)
{
    html_print(h,
               "<h2>Can the probabilities be trusted?</h2>\n<p class=\"note\">Documents are put in "
               "%d bins by the probability of their likeliest label. On the diagonal, a label "
               "given at 80%% is right 80%% of the time; below it the model is too sure, and above "
               "it too modest. The calibration error, <b>%.3f</b>, is the mean distance from the "
               "diagonal over the documents. With few documents, chance alone raises it.%s</p>\n"
               "<div class=\"columns\">",
               RELIABILITY_BINS, result->quality.calibration_error,
               result->model->calibration.is_fitted ? "" : " <b>This model is not calibrated.</b>");
    draw_bins(h, &result->outcome);
    draw_bin_sizes(h, &result->outcome);
    html_put(h, "</div>\n");
}
