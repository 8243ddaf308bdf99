#include "report/charts/term_charts.h"

#include "metrics/statistics.h"
#include "report/charts/chart.h"
#include "report/plot.h"

#include <math.h>

enum { PLANE_HEIGHT = 398, MAX_LABELS = 15, CLOUD_CELL = 3 };

const char *pick_css_class(const pick *p)
{
    return p->q > WEAK_Q ? " weak" : p->sign < 0 ? " against" : "";
}

const char *rate_markup(html *h, unsigned unit, uint64_t part, uint64_t whole)
{
    return html_escaped(
        h, slice_of(
               (unit == UNIT_TOKENS ? per_million : percentage)((double)part, (double)whole).text));
}

static point rates_point(const chart *plane, uint64_t a, uint64_t b, const pick *sizes)
{
    table_counts n = pick_table(sizes);
    double scale = sizes->unit == UNIT_TOKENS ? 1e6 : 1;
    return chart_point(plane, scale * finite_ratio((double)b, (double)n.F),
                       scale * finite_ratio((double)a, (double)n.T));
}

static point pick_point(const chart *plane, const pick *p)
{
    return rates_point(plane, pick_table(p).a, pick_table(p).b, p);
}

/* Draws one point for each cell that has a term, so the page does not grow with the vocabulary. */
static void draw_other_terms(chart *plane, const counts *c, const pick *sizes)
{
    bool has_term[PLANE_HEIGHT / CLOUD_CELL][CHART_WIDTH / CLOUD_CELL] = {{false}};
    const class_counts *class = &c->classes[sizes->class];
    for (size_t i = 0; i < class->terms.count; i++) {
        term_count n = class->terms.items[i];
        uint64_t a = frequency_in_class(n, sizes->unit);
        point p = rates_point(plane, a, frequency_in_corpus(c, sizes->unit, n.term) - a, sizes);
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

/* The terms that are in half of all documents: share * x + (1 - share) * y = 1/2 (Neu, equation
 * 4.5), where `share` is the class's share of the documents. The square-root axes bend the line. */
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

/* Each class has its own line of collection noise. The lines of the smallest and the largest class
 * enclose all the others, so only these two are drawn. */
static void draw_noise(chart *plane, const pick *picks, size_t count)
{
    double least = 1;
    double most = 0;
    for (const pick *p = picks; p < picks + count; p++) {
        least = fmin(least, p->T / ((double)p->T + p->F));
        most = fmax(most, p->T / ((double)p->T + p->F));
    }
    draw_collection_noise(plane, least);
    if (most > least)
        draw_collection_noise(plane, most);
    chart_ring(plane, chart_point(plane, 0.5, 0.5));
}

static void draw_pick(chart *plane, const pick *p)
{
    char style[32];
    snprintf(style, sizeof style, "dot%s", pick_css_class(p));
    html *h = plane->html;
    table_counts n = pick_table(p);
    const char *of = p->unit == UNIT_TOKENS ? "per million in" : "of";
    chart_dot(plane, pick_point(plane, p), 4, style, "%s: %s %s the class, %s %s the rest",
              html_isolated(h, p->display), rate_markup(h, p->unit, n.a, n.T), of,
              rate_markup(h, p->unit, n.b, n.F), of);
}

/* The commonest word of a language has some 7% of the tokens. */
static double highest_per_million(const pick *picks, size_t count)
{
    double highest = 0.07;
    for (const pick *p = picks; p < picks + count; p++)
        highest = fmax(highest, fmax(finite_ratio((double)p->tokens.a, (double)p->tokens.T),
                                     finite_ratio((double)p->tokens.b, (double)p->tokens.F)));
    return 1e6 * highest;
}

void draw_rate_plane(html *h, const counts *c, const pick *picks, size_t count, bool shows_others)
{
    chart plane;
    bool counts_tokens = picks->unit == UNIT_TOKENS;
    double high = highest_per_million(picks, count);
    axis x = counts_tokens ? log_axis("Per million tokens of the rest", high)
                           : rate_axis("Rate in the rest");
    axis y = counts_tokens ? log_axis("Per million tokens of the class", high)
                           : rate_axis("Rate in the class");
    html_put(h, "<figure>");
    chart_begin(&plane, h, "The terms by their rates in the rest and in the class", x, y,
                PLANE_HEIGHT);
    if (shows_others)
        draw_other_terms(&plane, c, picks);
    chart_segment(&plane, "class-noise", chart_point(&plane, 0, 0),
                  chart_point(&plane, x.high, y.high));
    if (!counts_tokens)
        draw_noise(&plane, picks, count);
    for (size_t i = count; i-- > 0;)
        draw_pick(&plane, &picks[i]);
    for (const pick *p = picks; p < picks + MIN(count, MAX_LABELS); p++)
        chart_label(&plane, pick_point(&plane, p), p->display);
    chart_end(&plane, "<figcaption class=\"key\">");
    legend_entry(h, LEGEND_LINE, "class-noise", counts_tokens ? "equal rates" : "class noise");
    if (!counts_tokens) {
        legend_entry(h, LEGEND_LINE, "collection-noise", "collection noise");
        legend_entry(h, LEGEND_DOT, "ring", "(½, ½)");
    }
    html_put(h, "</figcaption></figure>\n");
}

static void plot_some_terms(plot *p, const zipf_fit *fit, const counts *c)
{
    html *h = p->html;
    id_array terms = {0};
    string_list displays = {0};
    for (size_t rank = 1; rank <= fit->terms.count; rank *= 4)
        h->failed |= !array_push(h->task, &terms, (uint32_t)fit->terms.items[rank - 1].value);
    h->failed |= !counts_display(h->task, c, &terms, &displays);
    plot_series(p, MARK_POINTS, "c0", slice_of(""));
    for (size_t i = 0, rank = 1; i < strings_count(&displays); i++, rank *= 4)
        plot_labelled(p, (double)rank, occurrences_at(fit, rank), strings_at(&displays, i));
}

/* A rug along the bottom, thinned to what can be told apart. */
static void plot_chosen_ranks(plot *p, const zipf_fit *fit, const bool *is_chosen)
{
    plot_series(p, MARK_SPECKS, "ink", slice_of("chosen terms"));
    for (size_t rank = 1; rank <= fit->terms.count; rank++)
        if (is_chosen[fit->terms.items[rank - 1].value]) {
            plot_point(p, (double)rank, 1);
            rank += rank / 30;
        }
}

static void plot_ranking(plot *p, const zipf_fit *fit)
{
    size_t terms = fit->terms.count;
    plot_series(p, MARK_LINE, "c0", slice_of("all terms"));
    for (size_t rank = 1; rank < terms; rank += 1 + rank / 20)
        plot_point(p, (double)rank, occurrences_at(fit, rank));
    plot_point(p, (double)terms, occurrences_at(fit, terms));
    double last =
        fit->beta > 0 ? fmin((double)terms, pow(fit->alpha, 1 / fit->beta)) : (double)terms;
    plot_series(p, MARK_LINE, "c1 dashed", slice_of("Zipf's law"));
    plot_point(p, 1, fit->alpha);
    plot_point(p, last, fit->alpha * pow(last, -fit->beta));
}

static void explain_zipf_plot(html *h, const zipf_fit *fit)
{
    phrase alpha = grouped((uint64_t)fmin(round(fit->alpha), 1e19));
    if (fit->alpha < 100)
        snprintf(alpha.text, sizeof alpha.text, "%.2f", fit->alpha);
    html_print(
        h,
        "<div><p>The solid line has all %s, from the commonest to the rarest, on "
        "logarithmic axes. Of these, %s occur only once. The specks along the bottom are the "
        "chosen terms; those far to the left are frequent everywhere, and deserve a second "
        "look.</p>\n<p>The dashed line is the best fit of Zipf's law:</p>\n"
        "<p id=\"zipf\"><b>occurrences = %s × rank<sup>−%.3f</sup></b></p>\n"
        "<p class=\"note\">Ordinary text has an exponent near 1; a stop list or short texts "
        "lower it. The fit is by least squares on the logarithms, with each term weighted "
        "by 1/rank so that the many rare ones do not decide it alone.</p></div>",
        counted(fit->terms.count, "term").text,
        html_percentage(h, (double)fit->hapaxes, (double)fit->terms.count), alpha.text, fit->beta);
}

void draw_zipf_plot(html *h, const counts *c, const pick_array *picks)
{
    zipf_fit fit = {0};
    bool *is_chosen = NULL;
    h->failed = h->failed || !NEW(h->task, is_chosen, strings_count(&c->terms)) ||
                !fit_zipf_law(h->task, c->term_tokens, strings_count(&c->terms), &fit);
    if (h->failed || !fit.terms.count)
        return;
    for (size_t i = 0; i < picks->count; i++)
        is_chosen[picks->items[i].term] = true;
    plot p = {h, "Occurrences against rank, with the fit of Zipf's law",
              .x = {"Rank of the term", .scale = SCALE_LOG},
              .y = {"Occurrences", .scale = SCALE_LOG}};
    html_put(h, "<h2>How often terms occur</h2>\n<div class=\"columns\">");
    plot_begin(&p);
    plot_some_terms(&p, &fit, c);
    plot_chosen_ranks(&p, &fit, is_chosen);
    plot_ranking(&p, &fit);
    plot_end(&p, NULL);
    explain_zipf_plot(h, &fit);
    html_put(h, "</div>\n");
    array_release(&fit.terms);
}
