#include "report/charts/term_charts.h"

#include "base/sort.h"
#include "report/charts/chart.h"

#include <math.h>

enum { PLANE_HEIGHT = 398, ZIPF_HEIGHT = 320, MOST_LABELS = 15, CLOUD_CELL = 3 };

const char *pick_style(const pick *p)
{
    return p->q > WEAK_Q ? " weak" : p->sign < 0 ? " against" : "";
}

static point rates_point(const chart *plane, double a, double b, const pick *sizes)
{
    return chart_point(plane, finite_ratio(b, sizes->F), finite_ratio(a, sizes->T));
}

/* One speck for each cell that has a term, so the size does not grow with the vocabulary. */
static void draw_other_terms(chart *plane, const counts *c, const pick *sizes)
{
    bool has_term[PLANE_HEIGHT / CLOUD_CELL][CHART_WIDTH / CLOUD_CELL] = {{false}};
    const class_counts *class = &c->classes[sizes->class];
    for (size_t i = 0; i < class->terms.count; i++) {
        term_count n = class->terms.items[i];
        point p = rates_point(plane, n.documents, c->term_documents[n.term] - n.documents, sizes);
        has_term[(size_t)p.y / CLOUD_CELL][(size_t)p.x / CLOUD_CELL] = true;
    }
    html_put(plane->html, "<path class=\"cloud\" d=\"");
    for (size_t row = 0; row < COUNT_OF(has_term); row++)
        for (size_t column = 0; column < COUNT_OF(has_term[0]); column++)
            if (has_term[row][column])
                html_print(plane->html, "M%zu %zuh0", column * CLOUD_CELL + 1,
                           row * CLOUD_CELL + 1);
    html_put(plane->html, "\"/>\n");
}

/* Equation 4.5: share * x + (1 - share) * y = 1/2. The axes' scale bends it. */
static void draw_collection_noise(chart *plane, double share)
{
    enum { STEPS = 32 };
    double lowest = fmax((share - 0.5) / share, 0);
    double highest = fmin(0.5 / share, 1);
    chart_line_begin(plane, "collection-noise");
    for (int i = 0; i <= STEPS; i++) {
        double x = lowest + (highest - lowest) * (1 - cos(M_PI * i / STEPS)) / 2;
        chart_line_to(plane, chart_point(plane, (0.5 - share * x) / (1 - share), x));
    }
    chart_line_end(plane);
}

/* Each class has its own line of collection noise; those of the extremes enclose the others. */
static void draw_noise(chart *plane, const pick *picks, size_t count)
{
    double least = 1;
    double most = 0;
    for (const pick *p = picks; p < picks + count; p++) {
        least = fmin(least, p->T / ((double)p->T + p->F));
        most = fmax(most, p->T / ((double)p->T + p->F));
    }
    chart_line_begin(plane, "class-noise");
    chart_line_to(plane, chart_point(plane, 0, 0));
    chart_line_to(plane, chart_point(plane, 1, 1));
    chart_line_end(plane);
    draw_collection_noise(plane, least);
    if (most > least)
        draw_collection_noise(plane, most);
    chart_ring(plane, chart_point(plane, 0.5, 0.5));
}

static void draw_pick(chart *plane, const counts *c, const pick *p)
{
    char style[32];
    snprintf(style, sizeof style, "dot%s", pick_style(p));
    chart_dot_begin(plane, rates_point(plane, p->a, p->b, p), 4, style);
    html_plain_name(plane->html, strings_at(&c->terms, p->term));
    html_print(plane->html, ": %s of the class, %s of the rest", html_percentage(p->a, p->T).text,
               html_percentage(p->b, p->F).text);
    chart_dot_end(plane);
}

void draw_rate_plane(html *h, const counts *c, const pick *picks, size_t count, bool shows_others)
{
    chart plane;
    html_put(h, "<figure>");
    chart_begin(&plane, h, "The terms by their rates in the rest and in the class",
                rate_axis("Rate in the rest"), rate_axis("Rate in the class"), PLANE_HEIGHT);
    if (shows_others)
        draw_other_terms(&plane, c, picks);
    draw_noise(&plane, picks, count);
    for (size_t i = count; i-- > 0;)
        draw_pick(&plane, c, &picks[i]);
    for (const pick *p = picks; p < picks + MIN(count, MOST_LABELS); p++)
        chart_label(&plane, rates_point(&plane, p->a, p->b, p), strings_at(&c->terms, p->term));
    chart_end(&plane);
    html_put(h, "<figcaption class=\"key\">");
    key_line(h, "class-noise");
    html_put(h, "class noise</span>");
    key_line(h, "collection-noise");
    html_put(h, "collection noise</span>");
    key_dot(h, "ring");
    html_put(h, "(½, ½)</span></figcaption></figure>\n");
}

/* Terms from the commonest down. */
typedef struct ranking {
    const counts *counts;
    keyed_array terms;
} ranking;

static double occurrences_at(const ranking *r, size_t rank)
{
    return (double)r->counts->term_tokens[r->terms.items[rank - 1].value];
}

static point rank_point(const chart *plot, const ranking *r, size_t rank)
{
    return chart_point(plot, (double)rank, occurrences_at(r, rank));
}

/* occurrences = alpha * rank^-beta */
typedef struct zipf_law {
    double alpha, beta;
} zipf_law;

/* Least squares on the logarithms. With the weights 1 / rank every decade of ranks counts alike;
 * without them the terms that occur once or twice would decide alone. */
static zipf_law fit_zipf_law(const ranking *r)
{
    double weights = 0;
    point sum = {0, 0};
    double squares = 0;
    double products = 0;
    for (size_t rank = 1; rank <= r->terms.count; rank++) {
        double weight = 1 / (double)rank;
        point p = {log((double)rank), log(occurrences_at(r, rank))};
        weights += weight;
        sum = (point){sum.x + weight * p.x, sum.y + weight * p.y};
        squares += weight * p.x * p.x;
        products += weight * p.x * p.y;
    }
    double beta = fmax(
        finite_ratio(sum.x * sum.y - weights * products, weights * squares - sum.x * sum.x), 0);
    return (zipf_law){exp((sum.y + beta * sum.x) / weights), beta};
}

static void draw_ranking(chart *plot, const ranking *r, zipf_law law)
{
    size_t terms = r->terms.count;
    chart_line_begin(plot, "curve s0");
    for (size_t rank = 1; rank < terms; rank += 1 + rank / 40)
        chart_line_to(plot, rank_point(plot, r, rank));
    chart_line_to(plot, rank_point(plot, r, terms));
    chart_line_end(plot);
    double last = law.beta > 0 ? fmin((double)terms, pow(law.alpha, 1 / law.beta)) : (double)terms;
    chart_line_begin(plot, "fit");
    chart_line_to(plot, chart_point(plot, 1, law.alpha));
    chart_line_to(plot, chart_point(plot, last, law.alpha * pow(last, -law.beta)));
    chart_line_end(plot);
}

/* A rug along the axis of ranks. */
static void draw_chosen_ranks(chart *plot, const ranking *r, const bool *is_chosen)
{
    double previous = 0;
    html_put(plot->html, "<path class=\"class-noise\" d=\"");
    for (size_t rank = 1; rank <= r->terms.count; rank++) {
        if (!is_chosen[r->terms.items[rank - 1].value])
            continue;
        double x = round(rank_point(plot, r, rank).x);
        if (x > previous)
            html_print(plot->html, "M%.0f %.0fv-8", x, plot->bottom);
        previous = x;
    }
    html_put(plot->html, "\"/>\n");
}

static void name_some_terms(chart *plot, const ranking *r)
{
    for (size_t rank = 1; rank <= r->terms.count; rank *= 4) {
        slice term = strings_at(&r->counts->terms, r->terms.items[rank - 1].value);
        chart_dot_begin(plot, rank_point(plot, r, rank), 4, "dot");
        html_plain_name(plot->html, term);
        html_print(plot->html, ": rank %s, %s", grouped(rank).text,
                   counted((uint64_t)occurrences_at(r, rank), "occurrence").text);
        chart_dot_end(plot);
    }
    for (size_t rank = 1; rank <= r->terms.count; rank *= 4)
        chart_label(plot, rank_point(plot, r, rank),
                    strings_at(&r->counts->terms, r->terms.items[rank - 1].value));
}

static void explain_zipf_plot(html *h, const ranking *r, zipf_law law)
{
    size_t once = 0;
    while (once < r->terms.count && occurrences_at(r, r->terms.count - once) == 1)
        once++;
    phrase alpha = grouped((uint64_t)fmin(round(law.alpha), 1e19));
    if (law.alpha < 100)
        snprintf(alpha.text, sizeof alpha.text, "%.2f", law.alpha);
    html_print(h,
               "<div><p>The solid line has all %s, from the commonest to the rarest, on "
               "logarithmic axes. Of these, %s occur only once. The ticks along the bottom are the "
               "chosen terms; those far to the left are frequent everywhere, and deserve a second "
               "look.</p>\n<p>The dashed line is the best fit of Zipf's law:</p>\n"
               "<p id=\"zipf\"><b>occurrences = %s × rank<sup>−%.3f</sup></b></p>\n"
               "<p class=\"note\">Ordinary text has an exponent near 1; a stop list or short texts "
               "lower it. The fit is by least squares on the logarithms, with each term weighted "
               "by 1/rank so that the many rare ones do not decide it alone.</p></div>",
               counted(r->terms.count, "term").text,
               html_percentage((double)once, (double)r->terms.count).text, alpha.text, law.beta);
}

static bool rank_terms(task *t, ranking *r)
{
    for (size_t term = 0; term < strings_count(&r->counts->terms); term++)
        if (r->counts->term_tokens[term] &&
            !array_push(t, &r->terms, (keyed){~r->counts->term_tokens[term], term}))
            return false;
    return keyed_array_sort(t, &r->terms);
}

void draw_zipf_plot(html *h, const counts *c, const pick_array *picks)
{
    ranking r = {.counts = c};
    bool *is_chosen = NULL;
    h->failed =
        h->failed || !NEW(h->task, is_chosen, strings_count(&c->terms)) || !rank_terms(h->task, &r);
    if (h->failed || !r.terms.count)
        return;
    for (size_t i = 0; i < picks->count; i++)
        is_chosen[picks->items[i].term] = true;
    zipf_law law = fit_zipf_law(&r);
    chart plot;
    html_put(h, "<h2>How often terms occur</h2>\n<div class=\"columns\"><figure>");
    chart_begin(&plot, h, "Occurrences against rank, with the fit of Zipf's law",
                log_axis("Rank of the term", (double)r.terms.count),
                log_axis("Occurrences", fmax(law.alpha, occurrences_at(&r, 1))), ZIPF_HEIGHT);
    draw_ranking(&plot, &r, law);
    draw_chosen_ranks(&plot, &r, is_chosen);
    name_some_terms(&plot, &r);
    chart_end(&plot);
    html_put(h, "</figure>");
    explain_zipf_plot(h, &r, law);
    html_put(h, "</div>\n");
    array_release(&r.terms);
}
