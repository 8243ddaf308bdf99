#include "report/charts/method_charts.h"

#include "metrics/statistics.h"
#include "report/charts/chart.h"
#include "table/class_order.h"

#include <math.h>

enum { HEIGHT = 330, MAX_LABELS = 14, LABEL_SPACING = 20, COLOURED_CURVES = 6, CURVE_POINTS = 50 };
enum { SPREAD_ROWS = 15, ROW_HEIGHT = 22, MAX_CLASS_DOTS = 50 };

const charted_criterion charted[CHARTED_CRITERIA] = {
    {F1_MEAN, "F1", "How well naive Bayes finds the class with the terms; 1 is perfect"},
    {THETA_AUC, "Pairs separated",
     "Of all pairs of a document in the class and one outside it, the share that differ in at "
     "least one of the terms"},
    {SIGMA_AUC, "Separation", "The share of the terms in which such a pair differs, on average"},
    {NOISE_AUC, "Noise", "The share of the terms that are noise words; lower is better"},
};

static slice name_of(const comparison *c, size_t index)
{
    return slice_of(c->results.items[index].method->name);
}

/* A method on a chart of noise (x) against another criterion (y). */
typedef struct method_dot {
    point values, at; /* `at` is in pixels */
    bool is_on_front;
} method_dot;

/* Fills the dots' values, and lists the methods on the Pareto front, the least noisy first. The
 * criterion CRITERIA stands for robustness. */
static bool find_front(task *t, const comparison *c, criterion by, method_dot *dots,
                       keyed_array *front)
{
    for (size_t i = 0; i < c->results.count; i++) {
        const method_result *r = &c->results.items[i];
        const double *criteria = r->mean[VARIANT_PLAIN][c->ordering_split];
        dots[i].values =
            (point){criteria[NOISE_AUC], by == CRITERIA ? r->robustness : criteria[by]};
    }
    for (size_t i = 0; i < c->results.count; i++) {
        point p = dots[i].values;
        dots[i].is_on_front = true;
        for (size_t j = 0; j < c->results.count; j++) {
            point other = dots[j].values;
            if (other.x <= p.x && other.y >= p.y && (other.x < p.x || other.y > p.y))
                dots[i].is_on_front = false;
        }
        if (dots[i].is_on_front && !array_push(t, front, (keyed){key_of_real(p.x), i}))
            return false;
    }
    return keyed_array_sort(t, front);
}

/* The methods on the front, and the better ones, come last, so that their dots lie on top. */
static void draw_methods(chart *plot, const comparison *c, const method_dot *dots)
{
    for (int on_front = 0; on_front <= 1; on_front++)
        for (size_t i = c->results.count; i-- > 0;)
            if (dots[i].is_on_front == on_front)
                chart_dot(plot, dots[i].at, on_front ? 4.5 : 4, on_front ? "dot" : "dot behind",
                          "%s: %.3f, with noise %.3f", html_isolated(plot->html, name_of(c, i)),
                          dots[i].values.y, dots[i].values.x);
}

static bool is_near_any(point p, const point *others, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (hypot(p.x - others[i].x, p.y - others[i].y) < LABEL_SPACING)
            return true;
    return false;
}

/* Labels the best method first, then the front, then the other methods by rank. If there are too
 * many to label, each cluster of dots gets one label, which spreads the labels over the chart. */
static void label_methods(chart *plot, const comparison *c, const method_dot *dots)
{
    point named[MAX_LABELS] = {dots[0].at};
    size_t count = chart_label(plot, named[0], name_of(c, 0));
    for (int on_front = 1; on_front >= 0; on_front--)
        for (size_t i = 1; i < c->results.count && count < MAX_LABELS; i++)
            if (dots[i].is_on_front == on_front &&
                (c->results.count <= MAX_LABELS || !is_near_any(dots[i].at, named, count)) &&
                chart_label(plot, dots[i].at, name_of(c, i)))
                named[count++] = dots[i].at;
}

static void draw_trade_off(html *h, const comparison *c, criterion by, const char *title)
{
    keyed_array front = {0};
    method_dot *dots = NULL;
    h->failed = h->failed || !NEW(h->task, dots, c->results.count) ||
                !find_front(h->task, c, by, dots, &front);
    if (h->failed)
        return;
    point low = {INFINITY, INFINITY};
    point high = {0, 0};
    for (const method_dot *dot = dots; dot < dots + c->results.count; dot++) {
        low = (point){fmin(low.x, dot->values.x), fmin(low.y, dot->values.y)};
        high = (point){fmax(high.x, dot->values.x), fmax(high.y, dot->values.y)};
    }
    chart plot;
    html_print(h, "<figure class=\"trade-off\"><h3>%s against noise</h3>", title);
    chart_begin(&plot, h, "The methods, with their Pareto front",
                linear_axis("Noise", low.x, high.x, 0.01),
                linear_axis(title, low.y, high.y, by == CRITERIA ? 1 : 0.005), HEIGHT);
    for (size_t i = 0; i < c->results.count; i++)
        dots[i].at = chart_point(&plot, dots[i].values.x, dots[i].values.y);
    chart_line_begin(&plot, "front");
    for (size_t i = 0; i < front.count; i++) {
        point p = dots[front.items[i].value].at;
        if (i)
            chart_line_to(&plot, (point){p.x, plot.pen.y});
        chart_line_to(&plot, p);
    }
    chart_line_end(&plot);
    draw_methods(&plot, c, dots);
    chart_ring(&plot, dots[0].at);
    label_methods(&plot, c, dots);
    chart_end(&plot, "<figcaption>On the front, from the left: ");
    for (size_t i = 0; i < front.count; i++)
        html_print(h, "%s%s", html_bdi(h, name_of(c, front.items[i].value)),
                   i + 1 < front.count ? ", " : ".");
    html_put(h, "</figcaption></figure>\n");
}

void draw_trade_offs(html *h, const comparison *c)
{
    html_put(h,
             "<h2>What each method gains, and at what noise</h2>\n<p class=\"note\">Each dot is a "
             "method; up and to the left is better. No method beats one on the Pareto front on "
             "both axes at once. The axes need not start at 0. Where names would collide, some "
             "are left out: point at a dot to see its name.</p>\n<p class=\"key\">");
    legend_entry(h, LEGEND_DOT, "dot", "on the Pareto front");
    legend_entry(h, LEGEND_DOT, "dot behind", "behind it");
    legend_entry(h, LEGEND_DOT, "ring", "first in the order: %s", html_bdi(h, name_of(c, 0)));
    html_put(h, "</p>\n<div class=\"columns\">");
    for (const charted_criterion *g = charted; g < charted + CHARTED_CRITERIA; g++)
        if (g->criterion != NOISE_AUC)
            draw_trade_off(h, c, g->criterion, g->title);
    if (c->settings.robustness)
        draw_trade_off(h, c, CRITERIA, "Robustness");
    html_put(h, "</div>\n");
}

static phrase curve_class(size_t index)
{
    phrase style = {"curve"};
    if (index < COLOURED_CURVES)
        snprintf(style.text, sizeof style.text, "curve s%zu", index);
    return style;
}

static void draw_curves_of(html *h, const comparison *c, measure m, const char *title,
                           const char *unit)
{
    double highest = 0;
    for (size_t i = 0; i < c->results.count; i++)
        for (size_t k = 0; k < c->K; k++)
            highest = fmax(highest, c->results.items[i].curves[m * c->K + k]);
    chart plot;
    html_print(h, "<figure><h3>%s</h3>", title);
    chart_begin(&plot, h, "A curve for each method",
                linear_axis("Number of terms, k", 0, (double)c->K, 1),
                linear_axis(unit, 0, highest, 0.01), HEIGHT - 40);
    for (size_t i = c->results.count; i-- > 0;) {
        const double *values = c->results.items[i].curves + m * c->K;
        chart_line_begin(&plot, curve_class(i).text);
        for (size_t k = 1; k < c->K; k += 1 + MIN(k / 8, c->K / CURVE_POINTS))
            chart_line_to(&plot, chart_point(&plot, (double)k, values[k - 1]));
        chart_line_to(&plot, chart_point(&plot, (double)c->K, values[c->K - 1]));
        chart_line_end(&plot);
    }
    chart_end(&plot, "</figure>\n");
}

void draw_curves(html *h, const comparison *c)
{
    html_put(h,
             "<h2>As terms are added</h2>\n<p class=\"note\">Each curve follows a method through "
             "its first k terms. Where F1 and the pairs separated level off, more terms add "
             "little.</p>\n<p class=\"key\">");
    for (size_t i = 0; i < MIN(c->results.count, COLOURED_CURVES); i++)
        legend_entry(h, LEGEND_LINE, curve_class(i).text, "%s", html_bdi(h, name_of(c, i)));
    if (c->results.count > COLOURED_CURVES)
        legend_entry(h, LEGEND_LINE, "curve", "%s",
                     counted(c->results.count - COLOURED_CURVES, "other").text);
    html_put(h, "</p>\n<div class=\"columns\">");
    draw_curves_of(h, c, MEASURE_F1, "F1", "F1 of naive Bayes");
    draw_curves_of(h, c, MEASURE_THETA, "Pairs separated", "Share of the pairs");
    draw_curves_of(h, c, MEASURE_SIGMA, "Separation", "Terms in which a pair differs");
    draw_curves_of(h, c, MEASURE_NOISE, "Noise", "Noise words among the terms");
    html_put(h, "</div>\n");
}

static void draw_box_plot(chart *plot, const comparison *c, size_t row, const keyed_array *sorted)
{
    html *h = plot->html;
    double x[5];
    for (size_t i = 0; i < COUNT_OF(x); i++)
        x[i] = chart_point(plot, quantile_of(sorted, (double)i / 4), 0).x;
    double y = chart_point(plot, 0, (double)row).y;
    html_print(h,
               "<path class=\"range\" d=\"M%.1f %.1fH%.1f\"/>"
               "<rect class=\"box\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"14\"/>"
               "<path class=\"median\" d=\"M%.1f %.1fv14\"/>\n",
               x[0], y, x[4], x[1], y - 7, x[3] - x[1], x[2], y - 7);
    for (size_t i = 0; sorted->count <= MAX_CLASS_DOTS && i < sorted->count; i++) {
        double value = real_of_key(sorted->items[i].key);
        uint32_t class = c->classes.items[sorted->items[i].value].class;
        chart_dot(plot, chart_point(plot, value, (double)row), 2.2, "tick", "%s: %.3f",
                  html_isolated(h, strings_at(&c->dataset.counts.class_names, class)), value);
    }
    chart_row_name(plot, row, name_of(c, row));
}

bool sort_classes_by(task *t, const comparison *c, const method_result *r, criterion by,
                     keyed_array *sorted)
{
    sorted->count = 0;
    for (size_t i = 0; i < c->classes.count; i++) {
        slice name = strings_at(&c->dataset.counts.class_names, c->classes.items[i].class);
        if (!array_push(t, sorted, (keyed){class_key(name), i}))
            return false;
    }
    if (!keyed_array_sort(t, sorted)) /* which settles the ties */
        return false;
    for (size_t i = 0; i < sorted->count; i++)
        sorted->items[i].key = key_of_real(r->by_class[sorted->items[i].value][by]);
    return keyed_array_sort(t, sorted);
}

static void draw_spread(html *h, const comparison *c, const charted_criterion *g)
{
    size_t rows = MIN(c->results.count, SPREAD_ROWS);
    double low = INFINITY;
    double high = 0;
    for (size_t row = 0; row < rows; row++)
        for (size_t i = 0; i < c->classes.count; i++) {
            low = fmin(low, c->results.items[row].by_class[i][g->criterion]);
            high = fmax(high, c->results.items[row].by_class[i][g->criterion]);
        }
    chart plot;
    keyed_array sorted = {0};
    html_print(h, "<figure><h3>%s</h3>", g->title);
    chart_begin(&plot, h, "The spread over the classes, for each method",
                linear_axis(g->title, low, high, fmax((high - low) / 5, 0.01)), row_axis(rows),
                (int)rows * ROW_HEIGHT + 56);
    for (size_t row = 0; row < rows; row++) {
        h->failed = h->failed ||
                    !sort_classes_by(h->task, c, &c->results.items[row], g->criterion, &sorted);
        if (!h->failed && sorted.count)
            draw_box_plot(&plot, c, row, &sorted);
    }
    chart_end(&plot, "</figure>\n");
}

void draw_spreads(html *h, const comparison *c)
{
    html_print(h,
               "<h2>The spread over the classes</h2>\n<p class=\"note\">A good average can hide a "
               "class that is served badly. Each line runs from the lowest class to the highest, "
               "the box holds the middle half, and the stroke is the median.%s",
               c->classes.count <= MAX_CLASS_DOTS ? " Each dot is a class." : "");
    if (c->results.count > SPREAD_ROWS)
        html_print(h, " These are the first %d methods.", SPREAD_ROWS);
    html_put(h, "</p>\n<div class=\"columns\">");
    for (const charted_criterion *g = charted; g < charted + CHARTED_CRITERIA; g++)
        draw_spread(h, c, g);
    html_put(h, "</div>\n");
}
