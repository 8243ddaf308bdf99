#include "report/charts/test_charts.h"

#include "report/charts/chart.h"

#include <math.h>

enum { HEIGHT = 330, CURVES_A_CHART = 6, LEAST_STEP = 2, SLOPE_STEP = 6 };

static roc_point whole_of(const roc_curve *r)
{
    return r->points.items[r->points.count - 1];
}

/* Leaves out the points that are too near the last one drawn to show. */
typedef struct thin_line {
    chart *plot;
    point rates; /* the latest, drawn or not */
} thin_line;

static double distance(point a, point b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

static void extend_line(thin_line *line, point rates)
{
    chart *plot = line->plot;
    point from = line->rates;
    point start = chart_point(plot, from.x, from.y);
    double length = distance(start, chart_point(plot, rates.x, rates.y));
    if (length >= LEAST_STEP && distance(plot->pen, start) > 0)
        chart_line_to(plot, start); /* the corner before a long step */
    /* A slope is bent by the square-root axis, and most where it starts. */
    int steps = rates.x > from.x && rates.y > from.y ? 1 + (int)length / SLOPE_STEP : 1;
    for (int i = 1; i <= steps; i++) {
        double along = pow((double)i / steps, 2);
        point p = chart_point(plot, from.x * (1 - along) + rates.x * along,
                              from.y * (1 - along) + rates.y * along);
        if (distance(plot->pen, p) >= LEAST_STEP)
            chart_line_to(plot, p);
    }
    line->rates = rates;
}

static thin_line begin_line(chart *plot, const char *look)
{
    chart_line_begin(plot, look);
    chart_line_to(plot, chart_point(plot, 0, 0));
    return (thin_line){plot, {0, 0}};
}

static void end_line(chart *plot)
{
    chart_line_to(plot, chart_point(plot, 1, 1));
    chart_line_end(plot);
}

static phrase look_of(const char *kind, size_t place)
{
    phrase look;
    snprintf(look.text, sizeof look.text, "%s s%zu", kind, place);
    return look;
}

static void draw_curve(chart *plot, const roc_curve *r, size_t place)
{
    roc_point whole = whole_of(r);
    thin_line line = begin_line(plot, look_of("curve", place).text);
    for (const roc_point *c = r->points.items; c < r->points.items + r->points.count; c++)
        extend_line(
            &line, (point){share_of(c->outside, whole.outside), share_of(c->inside, whole.inside)});
    end_line(plot);
}

static void mark_answers(chart *plot, const test_result *result, const roc_curve *r, size_t place)
{
    class_outcome c = result->outcome.by_class[r->class];
    point rates = {share_of(c.predicted - c.correct, whole_of(r).outside),
                   share_of(c.correct, c.support)};
    chart_dot_begin(plot, chart_point(plot, rates.x, rates.y), 3.5, look_of("answers", place).text);
    html_plain_name(plot->html, strings_at(&result->class_names, r->class));
    html_print(plot->html, ": given to %s of the class and %s of the rest",
               html_percentage(rates.y, 1).text, html_percentage(rates.x, 1).text);
    chart_dot_end(plot);
}

static void draw_roc_chart(html *h, const test_result *result, const roc_curve *first, size_t count)
{
    chart plot;
    html_put(h, "<figure class=\"roc\">");
    chart_begin(&plot, h, "A ROC curve for each class",
                rate_axis("Other documents taken for the class (false positives)"),
                share_axis("Documents of the class found (recall)"), HEIGHT);
    thin_line chance = begin_line(&plot, "ideal");
    extend_line(&chance, (point){1, 1});
    end_line(&plot);
    for (size_t i = 0; i < count; i++)
        draw_curve(&plot, first + i, i);
    for (size_t i = 0; i < count; i++)
        mark_answers(&plot, result, first + i, i);
    chart_end(&plot);
    html_put(h, "<figcaption class=\"key\">");
    for (size_t i = 0; i < count; i++) {
        key_line(h, look_of("curve", i).text);
        html_name(h, strings_at(&result->class_names, first[i].class));
        html_print(h, " <b>AUC&nbsp;%.4f</b></span>", first[i].area);
    }
    html_put(h, "</figcaption></figure>\n");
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
    key_dot(h, "answers");
    html_put(h, "the model's own answers</span>");
    key_line(h, "ideal");
    html_put(h, "guessing</span></p>\n<div class=\"columns\">");
    size_t charts = MAX((count + CURVES_A_CHART - 1) / CURVES_A_CHART, MIN(count, 2));
    for (size_t i = 0; i < charts; i++) {
        size_t first = i * count / charts;
        draw_roc_chart(h, result, result->curves.items + first, (i + 1) * count / charts - first);
    }
    html_put(h, "</div>\n");
}

share_range likely_shares(uint64_t part, uint64_t whole)
{
    const double z = 1.959964;
    double n = (double)whole;
    double share = share_of(part, whole);
    double middle = (double)part + z * z / 2;
    double reach = z * sqrt(n * share * (1 - share) + z * z / 4);
    return (share_range){fmax((middle - reach) / (n + z * z), 0),
                         fmin((middle + reach) / (n + z * z), 1)};
}

static void draw_bin(chart *plot, const reliability_bin *bin, uint64_t documents)
{
    double stated = bin->probabilities / (double)bin->documents;
    double right = share_of(bin->correct, bin->documents);
    share_range likely = likely_shares(bin->correct, bin->documents);
    chart_line_begin(plot, "range");
    chart_line_to(plot, chart_point(plot, stated, likely.low));
    chart_line_to(plot, chart_point(plot, stated, likely.high));
    chart_line_end(plot);
    double radius = round(25 + 70 * sqrt(share_of(bin->documents, documents))) / 10;
    chart_dot_begin(plot, chart_point(plot, stated, right), radius, "dot");
    html_print(plot->html, "%s: probability %.3f, right %.3f",
               counted(bin->documents, "document").text, stated, right);
    chart_dot_end(plot);
}

static void draw_bins(html *h, const outcome *o)
{
    chart plot;
    html_put(h, "<figure class=\"reliability\"><h3>Stated against observed</h3>");
    chart_begin(&plot, h, "The share of right labels at each probability",
                share_axis("Probability of the likeliest label"), share_axis("It was right"),
                HEIGHT);
    begin_line(&plot, "ideal");
    end_line(&plot);
    for (const reliability_bin *bin = o->bins; bin < o->bins + RELIABILITY_BINS; bin++)
        if (bin->documents)
            draw_bin(&plot, bin, o->documents);
    chart_end(&plot);
    html_put(h, "<figcaption>A larger dot has more documents. Its line is a 95% interval."
                "</figcaption></figure>\n");
}

static void draw_column(chart *plot, size_t bin, uint64_t from, uint64_t to, const char *look)
{
    point top = chart_point(plot, (double)bin / RELIABILITY_BINS, (double)to);
    point bottom = chart_point(plot, (double)(bin + 1) / RELIABILITY_BINS, (double)from);
    if (to > from)
        html_print(plot->html,
                   "<rect class=\"%s\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\">"
                   "<title>%s %s</title></rect>\n",
                   look, top.x + 1, top.y, bottom.x - top.x - 2, bottom.y - top.y,
                   grouped(to - from).text, look);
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
    chart_end(&plot);
    html_put(h, "<figcaption class=\"key\">");
    key_dot(h, "right");
    html_put(h, "right (above)</span>");
    key_dot(h, "wrong");
    html_put(h, "wrong (below)</span></figcaption></figure>\n");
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
