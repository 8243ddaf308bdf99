#include "report/charts/term_charts.h"

#include "metrics/statistics.h"
#include "report/plot.h"

#include <math.h>

enum { COMMON_TERMS = 20 };

void explain_rate_planes(html *h, const selection_request *request)
{
    html_put(h,
             "<h2>Signal and noise</h2>\n<p>These plots set each list against the kinds of noise "
             "in Neu's dissertation (§4.5). The further up and to the left, the better a term "
             "marks its class. On the solid diagonal lies <b>class noise</b>: terms that are as "
             "common in the class as in the rest, and so tell nothing. ");
    if (request->method.unit == UNIT_TOKENS) {
        html_put(h,
                 "The axes are logarithmic, and rates below 1 in a million lie on the edge.</p>\n");
        return;
    }
    html_print(
        h,
        "On the dashed line lies <b>collection noise</b>: terms that are in half of all "
        "documents, as words like “and” often are.%s Where the two cross, at (½, ½), is noise "
        "of both kinds. The axes have a square-root scale.</p>\n",
        request->is_shared ? " That line depends on the class's size, and is drawn for the "
                             "smallest class and the largest."
                           : "");
}

static void plot_rates(plot *plane, table_counts n, slice label)
{
    double scale = plane->x.is_share ? 1 : 1e6;
    plot_labelled(plane, scale * finite_ratio((double)n.b, (double)n.F),
                  scale * finite_ratio((double)n.a, (double)n.T), label);
}

static void plot_picks(plot *plane, const pick *picks, size_t count)
{
    static const char *const styles[] = {"c0", "c1", "ink"};
    static const char *const names[] = {"chosen", "rarer in the class", "weak"};
    for (size_t kind = 0; kind < COUNT_OF(styles); kind++) {
        size_t plotted = 0;
        for (const pick *p = picks; p < picks + count; p++) {
            if (kind != (p->q > WEAK_Q ? 2U : p->sign < 0))
                continue;
            if (!plotted++)
                plot_series(plane, MARK_POINTS, styles[kind], slice_of(names[kind]));
            plot_rates(plane, pick_table(p), p->display);
        }
    }
}

static void plot_common_terms(plot *plane, const explored_terms *e, const pick *sizes)
{
    html *h = plane->html;
    const explored_class *class = &e->classes.items[e->class_place[sizes->class]];
    keyed_array order = {0};
    for (size_t i = 0; i < class->cells.count && !h->failed; i++) {
        term_count cell = class->cells.items[i];
        h->failed =
            !array_push(h->task, &order, (keyed){~frequency_in_class(cell, e->unit), cell.term});
    }
    h->failed = h->failed || !keyed_array_sort(h->task, &order);
    plot_series(plane, MARK_SPECKS, "grey", slice_of("commonest in the class"));
    for (size_t i = 0; i < MIN(order.count, COMMON_TERMS); i++) {
        size_t place = order.items[i].value;
        table_counts n = pick_table(sizes);
        n.a = ~order.items[i].key;
        n.b = frequency_in_corpus(e->counts, e->unit, e->terms.items[place]) - n.a;
        plot_rates(plane, n, strings_at(&e->displays, place));
    }
    array_release(&order);
}

/* The terms that are in half of all documents: share * x + (1 - share) * y = 1/2 (Neu, equation
 * 4.5), where `share` is the class's share of the documents. The square-root axes bend the line. */
static void plot_collection_noise(plot *plane, double share)
{
    enum { STEPS = 12 };
    double lowest = fmax((share - 0.5) / share, 0);
    double highest = fmin(0.5 / share, 1);
    plot_gap(plane);
    for (int i = 0; i <= STEPS; i++) {
        double x = lowest + (highest - lowest) * (1 - cos(M_PI * i / STEPS)) / 2;
        plot_point(plane, fmax((0.5 - share * x) / (1 - share), 0), x);
    }
}

/* Each class has its own line of collection noise. The lines of the smallest and the largest class
 * enclose all the others, so only these two are drawn. */
static void plot_noise(plot *plane, const pick *picks, size_t count)
{
    plot_series(plane, MARK_LINE, "ink thin guide", slice_of("class noise"));
    plot_point(plane, plane->x.low, plane->x.low);
    plot_point(plane, plane->x.high, plane->x.high);
    if (picks->unit == UNIT_TOKENS)
        return;
    double least = 1;
    double most = 0;
    for (const pick *p = picks; p < picks + count; p++) {
        least = fmin(least, p->T / ((double)p->T + p->F));
        most = fmax(most, p->T / ((double)p->T + p->F));
    }
    plot_series(plane, MARK_LINE, "c1 dashed guide", slice_of("collection noise"));
    plot_collection_noise(plane, least);
    if (most > least)
        plot_collection_noise(plane, most);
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

void draw_rate_plane(html *h, const explored_terms *others, const pick *picks, size_t count)
{
    bool counts_tokens = picks->unit == UNIT_TOKENS;
    plot_axis rates =
        counts_tokens
            ? (plot_axis){.scale = SCALE_LOG, .low = 1, .high = highest_per_million(picks, count)}
            : (plot_axis){.scale = SCALE_SQRT, .is_share = true, .high = 1};
    plot plane = {h, "The terms by their rates in the rest and in the class", rates, rates,
                  .is_square = true};
    plane.x.title = counts_tokens ? "Per million tokens of the rest" : "Rate in the rest";
    plane.y.title = counts_tokens ? "Per million tokens of the class" : "Rate in the class";
    plot_begin(&plane);
    plot_picks(&plane, picks, count);
    if (others)
        plot_common_terms(&plane, others, picks);
    plot_noise(&plane, picks, count);
    plot_end(&plane, NULL);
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
