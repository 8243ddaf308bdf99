#include "report/charts/method_charts.h"

#include "metrics/statistics.h"
#include "report/plot.h"
#include "table/class_order.h"

#include <math.h>

enum { COLOURED_CURVES = 6, CURVE_POINTS = 50, SPREAD_ROWS = 15, MAX_CLASS_DOTS = 50 };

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
    double x, y;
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
        dots[i] =
            (method_dot){criteria[NOISE_AUC], by == CRITERIA ? r->robustness : criteria[by], true};
    }
    for (size_t i = 0; i < c->results.count; i++) {
        method_dot p = dots[i];
        for (size_t j = 0; j < c->results.count; j++) {
            method_dot other = dots[j];
            if (other.x <= p.x && other.y >= p.y && (other.x < p.x || other.y > p.y))
                dots[i].is_on_front = false;
        }
        if (dots[i].is_on_front && !array_push(t, front, (keyed){key_of_real(p.x), i}))
            return false;
    }
    return keyed_array_sort(t, front);
}

static void plot_methods(plot *p, const comparison *c, const method_dot *dots)
{
    plot_series(p, MARK_POINTS, dots[0].is_on_front ? "c0 ringed" : "grey ringed",
                slice_of("first in the order"));
    plot_labelled(p, dots[0].x, dots[0].y, name_of(c, 0));
    for (int on_front = 1; on_front >= 0; on_front--)
        for (size_t i = 1, plotted = 0; i < c->results.count; i++) {
            if (dots[i].is_on_front != on_front)
                continue;
            if (!plotted++)
                plot_series(p, MARK_POINTS, on_front ? "c0" : "grey",
                            slice_of(on_front ? "on the front" : "behind the front"));
            plot_labelled(p, dots[i].x, dots[i].y, name_of(c, i));
        }
}

static void draw_trade_off(html *h, const comparison *c, criterion by, const char *title)
{
    keyed_array front = {0};
    method_dot *dots = NULL;
    h->failed = h->failed || !NEW(h->task, dots, c->results.count) ||
                !find_front(h->task, c, by, dots, &front);
    if (h->failed)
        return;
    plot p = {h, "The methods, with their Pareto front", .x = {.title = "Noise"},
              .y = {.title = title}};
    html_print(h, "<div class=\"trade-off\"><h3>%s against noise</h3>", title);
    plot_begin(&p);
    plot_methods(&p, c, dots);
    plot_series(&p, MARK_LINE, "c0 thin guide", slice_of(""));
    for (size_t i = 1; i < front.count; i++) {
        method_dot from = dots[front.items[i - 1].value];
        method_dot to = dots[front.items[i].value];
        plot_point(&p, from.x, from.y);
        plot_point(&p, to.x, from.y);
        plot_point(&p, to.x, to.y);
    }
    plot_end(&p, NULL);
    html_put(h, "<p class=\"note\">On the front, from the left: ");
    for (size_t i = 0; i < front.count; i++)
        html_print(h, "%s%s", html_bdi(h, name_of(c, front.items[i].value)),
                   i + 1 < front.count ? ", " : ".");
    html_put(h, "</p></div>\n");
}

void draw_trade_offs(html *h, const comparison *c)
{
    html_put(h,
             "<h2>What each method gains, and at what noise</h2>\n<p class=\"note\">Each dot is a "
             "method; up and to the left is better. No method beats one on the Pareto front on "
             "both axes at once. The axes need not start at 0. Where names would collide, some "
             "are left out: point at a dot to see its name.</p>\n<div class=\"columns\">");
    for (const charted_criterion *g = charted; g < charted + CHARTED_CRITERIA; g++)
        if (g->criterion != NOISE_AUC)
            draw_trade_off(h, c, g->criterion, g->title);
    if (c->settings.robustness)
        draw_trade_off(h, c, CRITERIA, "Robustness");
    html_put(h, "</div>\n");
}

static void draw_curves_of(html *h, const comparison *c, measure m, const char *title,
                           const char *unit)
{
    plot p = {h, "A curve for each method", .x = {.title = "Number of terms, k"},
              .y = {.title = unit}};
    html_print(h, "<div class=\"curves\"><h3>%s</h3>", title);
    plot_begin(&p);
    for (size_t i = 0; i < c->results.count; i++) {
        const double *values = c->results.items[i].curves + m * c->K;
        plot_series(&p, MARK_LINE,
                    i < COLOURED_CURVES ? nth_style(i, "").text : "grey thin unlisted",
                    name_of(c, i));
        for (size_t k = 1; k < c->K; k += 1 + MIN(k / 8, c->K / CURVE_POINTS))
            plot_point(&p, (double)k, values[k - 1]);
        plot_point(&p, (double)c->K, values[c->K - 1]);
    }
    plot_end(&p, NULL);
    html_put(h, "</div>\n");
}

void draw_curves(html *h, const comparison *c)
{
    html_put(h,
             "<h2>As terms are added</h2>\n<p class=\"note\">Each curve follows a method through "
             "its first k terms. Where F1 and the pairs separated level off, more terms add "
             "little.");
    if (c->results.count > COLOURED_CURVES)
        html_print(h, " Methods after the first %d are grey: point at a curve to see its name.",
                   COLOURED_CURVES);
    html_put(h, "</p>\n<div class=\"columns\">");
    draw_curves_of(h, c, MEASURE_F1, "F1", "F1 of naive Bayes");
    draw_curves_of(h, c, MEASURE_THETA, "Pairs separated", "Share of the pairs");
    draw_curves_of(h, c, MEASURE_SIGMA, "Separation", "Terms in which a pair differs");
    draw_curves_of(h, c, MEASURE_NOISE, "Noise", "Noise words among the terms");
    html_put(h, "</div>\n");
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
    double quartiles[SPREAD_ROWS][5];
    keyed_array sorted = {0};
    for (size_t row = 0; row < rows; row++) {
        if (h->failed || (h->failed = !sort_classes_by(h->task, c, &c->results.items[row],
                                                       g->criterion, &sorted)))
            return;
        for (size_t i = 0; i < COUNT_OF(*quartiles); i++)
            quartiles[row][i] = quantile_of(&sorted, (double)i / 4);
    }
    plot p = {h, "The spread over the classes, for each method", .x = {.title = g->title},
              .y = {.title = "Method", .scale = SCALE_NAMES}, .has_intervals = true};
    html_print(h, "<div class=\"spread\"><h3>%s</h3>", g->title);
    plot_begin(&p);
    plot_series(&p, MARK_POINTS, "ink unlisted", slice_of("The median, and all classes"));
    for (size_t row = 0; row < rows; row++)
        plot_interval(&p, quartiles[row][2], 0, name_of(c, row), quartiles[row][0],
                      quartiles[row][4]);
    for (size_t i = 0; c->classes.count <= MAX_CLASS_DOTS && i < c->classes.count; i++) {
        plot_series(&p, MARK_SPECKS, "c0 unlisted",
                    strings_at(&c->dataset.counts.class_names, c->classes.items[i].class));
        for (size_t row = 0; row < rows; row++)
            plot_labelled(&p, c->results.items[row].by_class[i][g->criterion], 0, name_of(c, row));
    }
    plot_series(&p, MARK_SPECKS, "c0 boxed unlisted", slice_of("The median, and the middle half"));
    for (size_t row = 0; row < rows; row++)
        plot_interval(&p, quartiles[row][2], 0, name_of(c, row), quartiles[row][1],
                      quartiles[row][3]);
    plot_end(&p, NULL);
    html_put(h, "</div>\n");
}

void draw_spreads(html *h, const comparison *c)
{
    html_print(h,
               "<h2>The spread over the classes</h2>\n<p class=\"note\">A good average can hide a "
               "class that is served badly. Each line runs from the lowest class to the highest, "
               "the box holds the middle half, and the large dot is the median.%s",
               c->classes.count <= MAX_CLASS_DOTS ? " Each small dot is a class." : "");
    if (c->results.count > SPREAD_ROWS)
        html_print(h, " These are the first %d methods.", SPREAD_ROWS);
    html_put(h, "</p>\n<div class=\"columns\">");
    for (const charted_criterion *g = charted; g < charted + CHARTED_CRITERIA; g++)
        draw_spread(h, c, g);
    html_put(h, "</div>\n");
}
