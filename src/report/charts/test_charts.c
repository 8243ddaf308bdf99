#include "report/charts/test_charts.h"

#include "report/charts/chart.h"
#include "table/class_order.h"

#include <math.h>

enum { HEIGHT = 330, CURVES_PER_CHART = 6, MIN_STEP = 2, SLOPE_STEP = 6 };

static double distance(point a, point b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

/* Continues a ROC curve between two pairs of rates, without points that are too close to show. */
static void extend_curve(chart *plot, point from, point rates)
{
    point start = chart_point(plot, from.x, from.y);
    double length = distance(start, chart_point(plot, rates.x, rates.y));
    if (length >= MIN_STEP && distance(plot->pen, start) > 0)
        chart_line_to(plot, start); /* the corner before a long step */
    /* The square-root axis bends a sloping step, most at its start, so it is drawn in pieces. */
    int steps = rates.x > from.x && rates.y > from.y ? 1 + (int)length / SLOPE_STEP : 1;
    for (int i = 1; i <= steps; i++) {
        double along = pow((double)i / steps, 2);
        point p = chart_point(plot, from.x * (1 - along) + rates.x * along,
                              from.y * (1 - along) + rates.y * along);
        if (distance(plot->pen, p) >= MIN_STEP)
            chart_line_to(plot, p);
    }
}

static phrase series_class(const char *kind, size_t index)
{
    phrase css_class;
    snprintf(css_class.text, sizeof css_class.text, "%s s%zu", kind, index);
    return css_class;
}

static void draw_curve(chart *plot, const char *css_class, const roc_point *points, size_t count)
{
    roc_point all = points[count - 1];
    point from = {0, 0};
    chart_line_begin(plot, css_class);
    chart_line_to(plot, chart_point(plot, 0, 0));
    for (const roc_point *p = points; p < points + count; p++) {
        point rates = {share_of(p->outside, all.outside), share_of(p->inside, all.inside)};
        extend_curve(plot, from, rates);
        from = rates;
    }
    chart_line_to(plot, chart_point(plot, 1, 1));
    chart_line_end(plot);
}

static void mark_operating_point(chart *plot, const test_result *result, const roc_curve *r,
                                 size_t index)
{
    class_outcome c = result->outcome.by_class[r->class];
    point rates = {share_of(c.predicted - c.correct, r->points.items[r->points.count - 1].outside),
                   share_of(c.correct, c.support)};
    html *h = plot->html;
    chart_dot(plot, chart_point(plot, rates.x, rates.y), 3.5, series_class("answers", index).text,
              "%s: given to %s of the class and %s of the rest",
              html_isolated(h, strings_at(&result->class_names, r->class)),
              html_percentage(h, rates.y, 1), html_percentage(h, rates.x, 1));
}

static void draw_roc_chart(html *h, const test_result *result, const roc_curve *first, size_t count)
{
    chart plot;
    html_put(h, "<figure class=\"roc\">");
    chart_begin(&plot, h, "A ROC curve for each class",
                rate_axis("Other documents taken for the class (false positives)"),
                share_axis("Documents of the class found (recall)"), HEIGHT);
    draw_curve(&plot, "ideal", &(roc_point){1, 1}, 1); /* guessing */
    for (size_t i = 0; i < count; i++)
        draw_curve(&plot, series_class("curve", i).text, first[i].points.items,
                   first[i].points.count);
    for (size_t i = 0; i < count; i++)
        mark_operating_point(&plot, result, first + i, i);
    chart_end(&plot, "<figcaption class=\"key\">");
    for (size_t i = 0; i < count; i++)
        legend_entry(h, LEGEND_LINE, series_class("curve", i).text, "%s <b>AUC&nbsp;%.4f</b>",
                     html_bdi(h, strings_at(&result->class_names, first[i].class)), first[i].area);
    html_put(h, "</figcaption></figure>\n");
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
                "horizontal axis is a square-root scale, to spread out the low rates.");
    if (count == MOST_CURVES && result->model->calibration.classes > count)
        html_print(h, " These are the %zu largest classes that the model knows.", count);
    html_put(h, "</p>\n<p class=\"key\">");
    legend_entry(h, LEGEND_DOT, "answers", "the model's own answers");
    legend_entry(h, LEGEND_LINE, "ideal", "guessing");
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

static void draw_bin(chart *plot, const reliability_bin *bin, uint64_t documents)
{
    double stated = bin->probabilities / (double)bin->documents;
    double right = share_of(bin->correct, bin->documents);
    confidence_interval likely = wilson_interval(bin->correct, bin->documents);
    chart_segment(plot, "range", chart_point(plot, stated, likely.low),
                  chart_point(plot, stated, likely.high));
    double radius = round(25 + 70 * sqrt(share_of(bin->documents, documents))) / 10;
    chart_dot(plot, chart_point(plot, stated, right), radius, "dot",
              "%s: probability %.3f, right %.3f", counted(bin->documents, "document").text, stated,
              right);
}

static void draw_bins(html *h, const outcome *o)
{
    chart plot;
    html_put(h, "<figure class=\"reliability\"><h3>Stated against observed</h3>");
    chart_begin(&plot, h, "The share of right labels at each probability",
                share_axis("Probability of the likeliest label"), share_axis("It was right"),
                HEIGHT);
    chart_segment(&plot, "ideal", chart_point(&plot, 0, 0), chart_point(&plot, 1, 1));
    for (const reliability_bin *bin = o->bins; bin < o->bins + RELIABILITY_BINS; bin++)
        if (bin->documents)
            draw_bin(&plot, bin, o->documents);
    chart_end(&plot, "<figcaption>A larger dot has more documents. Its line is a 95% interval."
                     "</figcaption></figure>\n");
}

static void draw_column(chart *plot, size_t bin, uint64_t from, uint64_t to, const char *css_class)
{
    point top = chart_point(plot, (double)bin / RELIABILITY_BINS, (double)to);
    point bottom = chart_point(plot, (double)(bin + 1) / RELIABILITY_BINS, (double)from);
    if (to > from)
        html_print(plot->html,
                   "<rect class=\"%s\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\">"
                   "<title>%s %s</title></rect>\n",
                   css_class, top.x + 1, top.y, bottom.x - top.x - 2, bottom.y - top.y,
                   grouped(to - from).text, css_class);
}

static void draw_bin_sizes(html *h, const outcome *o)
{
    uint64_t most = 0;
    for (size_t i = 0; i < RELIABILITY_BINS; i++)
        most = MAX(most, o->bins[i].documents);
    chart plot;
    html_put(h, "<figure><h3>How sure the model is</h3>");
    chart_begin(&plot, h, "The number of documents at each probability",
                share_axis("Probability of the likeliest label"),
                linear_axis("Documents", 0, (double)most, 1), HEIGHT);
    for (size_t i = 0; i < RELIABILITY_BINS; i++) {
        uint64_t wrong = o->bins[i].documents - o->bins[i].correct;
        draw_column(&plot, i, 0, wrong, "wrong");
        draw_column(&plot, i, wrong, o->bins[i].documents, "right");
    }
    chart_end(&plot, "<figcaption class=\"key\">");
    legend_entry(h, LEGEND_DOT, "right", "right (above)");
    legend_entry(h, LEGEND_DOT, "wrong", "wrong (below)");
    html_put(h, "</figcaption></figure>\n");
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
