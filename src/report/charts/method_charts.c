#include "report/charts/method_charts.h"

#include "report/charts/chart.h"

#include <math.h>

enum { HEIGHT = 330, MOST_LABELS = 14, LABEL_SPACING = 20, COLOURED_CURVES = 6, CURVE_POINTS = 50 };
enum { SPREAD_ROWS = 15, ROW_HEIGHT = 22, MOST_CLASS_DOTS = 50 };

const goal page_goals[PAGE_GOALS] = {
    {F1_MEAN, "F1", "How well naive Bayes finds the class with the terms; 1 is perfect"},
    {THETA_AUC, "Pairs separated",
     "Of all pairs of a document in the class and one outside it, the share that differ in at "
     "least one of the terms"},
    {SIGMA_AUC, "Separation", "The share of the terms in which such a pair differs, on average"},
    {NOISE_AUC, "Noise", "The share of the terms that are noise words; lower is better"},
};

static slice name_of(const comparison *c, size_t place)
{
    return slice_of(c->results.items[place].method->name);
}

/* Noise, and the merit that is set against it; CRITERIA stands for robustness. */
static point trade_off_of(const comparison *c, size_t place, criterion merit)
{
    const method_result *r = &c->results.items[place];
    const double *criteria = r->mean[VARIANT_PLAIN][c->ordering_split];
    return (point){criteria[NOISE_AUC], merit == CRITERIA ? r->robustness : criteria[merit]};
}

static bool is_on_front(const comparison *c, size_t place, criterion merit)
{
    point p = trade_off_of(c, place, merit);
    for (size_t i = 0; i < c->results.count; i++) {
        point other = trade_off_of(c, i, merit);
        if (other.x <= p.x && other.y >= p.y && (other.x < p.x || other.y > p.y))
            return false;
    }
    return true;
}

static point trade_off_point(const chart *plot, const comparison *c, size_t place, criterion merit)
{
    point p = trade_off_of(c, place, merit);
    return chart_point(plot, p.x, p.y);
}

/* The places of the front's methods, from the least noisy on. */
static bool find_front(task *t, const comparison *c, criterion merit, keyed_array *front)
{
    for (size_t i = 0; i < c->results.count; i++)
        if (is_on_front(c, i, merit) &&
            !array_push(t, front, (keyed){key_of_real(trade_off_of(c, i, merit).x), i}))
            return false;
    return keyed_array_sort(t, front);
}

static void begin_trade_off(chart *plot, html *h, const comparison *c, criterion merit,
                            const char *title)
{
    point low = {INFINITY, INFINITY};
    point high = {0, 0};
    for (size_t i = 0; i < c->results.count; i++) {
        point p = trade_off_of(c, i, merit);
        low = (point){fmin(low.x, p.x), fmin(low.y, p.y)};
        high = (point){fmax(high.x, p.x), fmax(high.y, p.y)};
    }
    html_print(h, "<figure class=\"trade-off\"><h3>%s against noise</h3>", title);
    chart_begin(plot, h, "The methods, with their Pareto front",
                linear_axis("Noise", low.x, high.x, 0.01),
                linear_axis(title, low.y, high.y, merit == CRITERIA ? 1 : 0.005), HEIGHT);
}

static void draw_methods(chart *plot, const comparison *c, criterion merit, bool on_front)
{
    for (size_t i = c->results.count; i-- > 0;) {
        if (is_on_front(c, i, merit) != on_front)
            continue;
        point values = trade_off_of(c, i, merit);
        chart_dot_begin(plot, trade_off_point(plot, c, i, merit), on_front ? 4.5 : 4,
                        on_front ? "dot" : "dot behind");
        html_plain_name(plot->html, name_of(c, i));
        html_print(plot->html, ": %.3f, with noise %.3f", values.y, values.x);
        chart_dot_end(plot);
    }
}

static bool is_near_any(point p, const point *others, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (hypot(p.x - others[i].x, p.y - others[i].y) < LABEL_SPACING)
            return true;
    return false;
}

/* The leader first, then the front, then the others in their order. If not all can be named, one
 * name for each cluster spreads the names over the chart. */
static void label_methods(chart *plot, const comparison *c, criterion merit)
{
    point named[MOST_LABELS] = {trade_off_point(plot, c, 0, merit)};
    size_t count = chart_label(plot, named[0], name_of(c, 0));
    for (int on_front = 1; on_front >= 0; on_front--)
        for (size_t i = 1; i < c->results.count && count < MOST_LABELS; i++) {
            point p = trade_off_point(plot, c, i, merit);
            if (is_on_front(c, i, merit) == on_front &&
                (c->results.count <= MOST_LABELS || !is_near_any(p, named, count)) &&
                chart_label(plot, p, name_of(c, i)))
                named[count++] = p;
        }
}

static void draw_trade_off(html *h, const comparison *c, criterion merit, const char *title)
{
    keyed_array front = {0};
    if (h->failed || (h->failed = !find_front(h->task, c, merit, &front)))
        return;
    chart plot;
    begin_trade_off(&plot, h, c, merit, title);
    chart_line_begin(&plot, "front");
    for (size_t i = 0; i < front.count; i++) {
        point p = trade_off_point(&plot, c, front.items[i].value, merit);
        if (i)
            chart_line_to(&plot, (point){p.x, plot.pen.y});
        chart_line_to(&plot, p);
    }
    chart_line_end(&plot);
    draw_methods(&plot, c, merit, false);
    draw_methods(&plot, c, merit, true);
    chart_ring(&plot, trade_off_point(&plot, c, 0, merit));
    label_methods(&plot, c, merit);
    chart_end(&plot);
    html_put(h, "<figcaption>On the front, from the left: ");
    for (size_t i = 0; i < front.count; i++) {
        html_name(h, name_of(c, front.items[i].value));
        html_put(h, i + 1 < front.count ? ", " : ".");
    }
    html_put(h, "</figcaption></figure>\n");
}

void draw_trade_offs(html *h, const comparison *c)
{
    html_put(h,
             "<h2>What each method gains, and at what noise</h2>\n<p class=\"note\">Each dot is a "
             "method; up and to the left is better. No method beats one on the Pareto front on "
             "both axes at once. The axes need not start at 0. Where names would collide, some "
             "are left out: point at a dot to see its name.</p>\n<p class=\"key\">");
    key_dot(h, "dot");
    html_put(h, "on the Pareto front</span>");
    key_dot(h, "dot behind");
    html_put(h, "behind it</span>");
    key_dot(h, "ring");
    html_put(h, "first in the order: ");
    html_name(h, name_of(c, 0));
    html_put(h, "</span></p>\n<div class=\"columns\">");
    for (const goal *g = page_goals; g < page_goals + PAGE_GOALS; g++)
        if (g->criterion != NOISE_AUC)
            draw_trade_off(h, c, g->criterion, g->title);
    if (c->settings.robustness)
        draw_trade_off(h, c, CRITERIA, "Robustness");
    html_put(h, "</div>\n");
}

static phrase curve_style(size_t place)
{
    phrase style = {"curve"};
    if (place < COLOURED_CURVES)
        snprintf(style.text, sizeof style.text, "curve s%zu", place);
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
        chart_line_begin(&plot, curve_style(i).text);
        for (size_t k = 1; k < c->K; k += 1 + MIN(k / 8, c->K / CURVE_POINTS))
            chart_line_to(&plot, chart_point(&plot, (double)k, values[k - 1]));
        chart_line_to(&plot, chart_point(&plot, (double)c->K, values[c->K - 1]));
        chart_line_end(&plot);
    }
    chart_end(&plot);
    html_put(h, "</figure>\n");
}

void draw_curves(html *h, const comparison *c)
{
    html_put(h,
             "<h2>As terms are added</h2>\n<p class=\"note\">Each curve follows a method through "
             "its first k terms. Where F1 and the pairs separated level off, more terms add "
             "little.</p>\n<p class=\"key\">");
    for (size_t i = 0; i < MIN(c->results.count, COLOURED_CURVES + 1); i++) {
        key_line(h, curve_style(i).text);
        if (i < COLOURED_CURVES)
            html_name(h, name_of(c, i));
        else
            html_put(h, counted(c->results.count - i, "other").text);
        html_put(h, "</span>");
    }
    html_put(h, "</p>\n<div class=\"columns\">");
    draw_curves_of(h, c, MEASURE_F1, "F1", "F1 of naive Bayes");
    draw_curves_of(h, c, MEASURE_THETA, "Pairs separated", "Share of the pairs");
    draw_curves_of(h, c, MEASURE_SIGMA, "Separation", "Terms in which a pair differs");
    draw_curves_of(h, c, MEASURE_NOISE, "Noise", "Noise words among the terms");
    html_put(h, "</div>\n");
}

static double quantile(const keyed_array *sorted, double share)
{
    double place = share * (double)(sorted->count - 1);
    double below = real_of_key(sorted->items[(size_t)floor(place)].key);
    double above = real_of_key(sorted->items[(size_t)ceil(place)].key);
    return below + (above - below) * (place - floor(place));
}

static void draw_box(chart *plot, const comparison *c, size_t row, const keyed_array *sorted)
{
    html *h = plot->html;
    double x[5];
    for (size_t i = 0; i < COUNT_OF(x); i++)
        x[i] = chart_point(plot, quantile(sorted, (double)i / 4), 0).x;
    double y = chart_point(plot, 0, (double)row).y;
    html_print(h,
               "<path class=\"range\" d=\"M%.1f %.1fH%.1f\"/>"
               "<rect class=\"box\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"14\"/>"
               "<path class=\"median\" d=\"M%.1f %.1fv14\"/>\n",
               x[0], y, x[4], x[1], y - 7, x[3] - x[1], x[2], y - 7);
    for (size_t i = 0; sorted->count <= MOST_CLASS_DOTS && i < sorted->count; i++) {
        double value = real_of_key(sorted->items[i].key);
        uint32_t class = c->classes.items[sorted->items[i].value].class;
        chart_dot_begin(plot, chart_point(plot, value, (double)row), 2.2, "tick");
        html_plain_name(h, strings_at(&c->dataset.counts.class_names, class));
        html_print(h, ": %.3f", value);
        chart_dot_end(plot);
    }
    chart_row_name(plot, row, name_of(c, row));
}

bool sort_classes_by(task *t, const comparison *c, const method_result *r, criterion by,
                     keyed_array *sorted)
{
    sorted->count = 0;
    for (size_t i = 0; i < c->classes.count; i++)
        if (!array_push(t, sorted, (keyed){key_of_real(r->by_class[i][by]), i}))
            return false;
    return keyed_array_sort(t, sorted);
}

static void draw_spread(html *h, const comparison *c, const goal *g)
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
            draw_box(&plot, c, row, &sorted);
    }
    chart_end(&plot);
    html_put(h, "</figure>\n");
}

void draw_spreads(html *h, const comparison *c)
{
    html_print(h,
               "<h2>The spread over the classes</h2>\n<p class=\"note\">A good average can hide a "
               "class that is served badly. Each line runs from the lowest class to the highest, "
               "the box holds the middle half, and the stroke is the median.%s",
               c->classes.count <= MOST_CLASS_DOTS ? " Each dot is a class." : "");
    if (c->results.count > SPREAD_ROWS)
        html_print(h, " These are the first %d methods.", SPREAD_ROWS);
    html_put(h, "</p>\n<div class=\"columns\">");
    for (const goal *g = page_goals; g < page_goals + PAGE_GOALS; g++)
        draw_spread(h, c, g);
    html_put(h, "</div>\n");
}
