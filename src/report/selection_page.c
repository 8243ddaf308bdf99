/* The page of `select`: the explorer, a table with passages for each list of terms, and charts. */
#include "report/charts/term_charts.h"
#include "report/explorer/explorer.h"
#include "report/pages.h"
#include "table/class_order.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* These keep a page to a size that mail and browsers take; the command's table has everything. */
enum { MAX_SECTIONS = 50, MAX_CLASSES_LISTED = 1000, MAX_ROWS = 2500, MAX_LIST_ROWS = 500 };
enum { OVERVIEW_TERMS = 8 };

/* One class's picks, or the shared list. */
typedef struct term_list {
    const pick *picks;
    size_t count, rows; /* all the picks, and those that the page shows */
    size_t first_passage;
    double strongest;
} term_list;

typedef struct page {
    html html;
    const counts *counts;
    const selection_request *request;
    ARRAY(term_list) lists;
    size_t sections; /* how many of the lists are shown in full */
    const explored_terms *explored;
    const passages *passages;
    bool has_weak, has_negative, has_dispersion;
} page;

static bool counts_tokens(const page *p)
{
    return p->request->method.unit == UNIT_TOKENS;
}

static bool shows_log_ratio(const page *p)
{
    return p->request->shows_keyness && !method_is_effect_size(&p->request->method);
}

/* The largest class comes first, and equals keep their order. */
static int compare_lists(const void *a, const void *b)
{
    const pick *p = ((const term_list *)a)->picks;
    const pick *q = ((const term_list *)b)->picks;
    return p->T != q->T ? (p->T < q->T) - (p->T > q->T) : (p > q) - (p < q);
}

/* Puts a range of the lists in the order in which classes are shown. */
static bool order_lists(task *t, page *p, size_t first, size_t end)
{
    keyed *order;
    term_list *unordered;
    if (!NEW(t, order, end - first) || !NEW(t, unordered, strings_count(&p->counts->class_names)))
        return false;
    for (size_t i = first; i < end; i++)
        unordered[order[i - first].value = p->lists.items[i].picks->class] = p->lists.items[i];
    if (!sort_classes(t, &p->counts->class_names, order, end - first))
        return false;
    for (size_t i = first; i < end; i++)
        p->lists.items[i] = unordered[order[i - first].value];
    return true;
}

/* Splits the picks into lists, and appends the picks that get a row to `rows`. */
static bool lay_out(task *t, page *p, const pick_array *picks, pick_array *rows)
{
    for (size_t i = 0; i < picks->count; i++) {
        const pick *next = &picks->items[i];
        if ((!i || (!p->request->is_shared && next->class != next[-1].class)) &&
            !array_push(t, &p->lists, (term_list){.picks = next}))
            return false;
        term_list *list = &p->lists.items[p->lists.count - 1];
        list->count++;
        if (next->strength < DBL_MAX)
            list->strongest = fmax(list->strongest, next->strength);
        p->has_weak |= next->q > WEAK_Q;
        p->has_negative |= next->sign < 0;
        p->has_dispersion |= !isnan(next->dispersion);
    }
    p->sections = MIN(p->lists.count, MAX_SECTIONS);
    if (p->sections < p->lists.count)
        qsort(p->lists.items, p->lists.count, sizeof(term_list), compare_lists);
    if (!order_lists(t, p, 0, p->sections) ||
        !order_lists(t, p, p->sections, MIN(p->lists.count, MAX_CLASSES_LISTED)))
        return false;
    for (size_t i = 0; i < p->sections; i++) {
        term_list *list = &p->lists.items[i];
        list->rows = MIN(list->count, MIN(MAX_ROWS / p->sections, MAX_LIST_ROWS));
        list->first_passage = rows->count;
        for (size_t row = 0; row < list->rows; row++)
            if (!array_push(t, rows, list->picks[row]))
                return false;
    }
    return true;
}

bool selected_terms_on_page(task *t, const counts *c, const selection *s, pick_array *rows)
{
    return lay_out(t, &(page){.counts = c, .request = &s->request}, &s->picks, rows);
}

static const char *class_markup(page *p, const pick *chosen)
{
    return html_bdi(&p->html, strings_at(&p->counts->class_names, chosen->class));
}

static const char *pick_css_class(const pick *p)
{
    return p->q > WEAK_Q ? " weak" : p->sign < 0 ? " against" : "";
}

/* The attribute by which the explorer opens a term. */
static phrase opens(const page *p, const pick *chosen)
{
    phrase attribute = {""};
    uint32_t class = p->explored->class_place[chosen->class];
    uint32_t term = p->explored->term_place[chosen->term];
    if (class != NO_ID && term != NO_ID)
        snprintf(attribute.text, sizeof attribute.text, " data-opens=\"%u %u\"", class, term);
    return attribute;
}

static double bar_percent(const term_list *list, const pick *chosen)
{
    return 100 * fmin(fmax(finite_ratio(chosen->strength, list->strongest), 0), 1);
}

static void show_first_terms(page *p, const term_list *list)
{
    html *h = &p->html;
    for (const pick *chosen = list->picks; chosen < list->picks + MIN(list->count, OVERVIEW_TERMS);
         chosen++) {
        if (chosen->q > WEAK_Q)
            html_print(h, "<bdi%s class=\"weak\">", opens(p, chosen).text);
        else
            html_print(h, "<bdi%s%s style=\"--w:%.0f%%\">", opens(p, chosen).text,
                       chosen->sign < 0 ? " class=\"against\"" : "", bar_percent(list, chosen));
        html_print(h, "%s%s</bdi> ", chosen->sign < 0 ? "− " : "",
                   html_escaped(h, chosen->display));
    }
}

static void show_overview(page *p, size_t first, size_t end)
{
    html *h = &p->html;
    html_print(
        h,
        "<table class=\"sortable glance%s\"><thead><tr><th class=\"name\">Class</th><th>%s</th>"
        "<td class=\"chips\">First terms, shaded by score</td></tr></thead><tbody>\n",
        counts_tokens(p) ? " tokens" : "", counts_tokens(p) ? "Tokens" : "Documents");
    for (size_t i = first; i < end; i++) {
        const term_list *list = &p->lists.items[i];
        html_put(h, "<tr><th class=\"name\">");
        if (i < p->sections)
            html_print(h, "<a href=\"#list-%zu\">", i + 1);
        html_print(h, "%s%s</th><td class=\"size\">%s</td><td class=\"chips\">",
                   class_markup(p, list->picks), i < p->sections ? "</a>" : "",
                   grouped(pick_table(list->picks).T).text);
        show_first_terms(p, list);
        html_put(h, "</td></tr>\n");
    }
    html_put(h, "</tbody></table>\n");
}

static bool has_quotes(const page *p)
{
    for (size_t i = 0; i < p->passages->room; i++)
        if (p->passages->quotes[i].passage.text.count)
            return true;
    return false;
}

static void show_summary(page *p)
{
    html *h = &p->html;
    const counts *c = p->counts;
    size_t classes = strings_count(&c->class_names);
    html_print(h, "<p>From %s in %s: %s, as chosen by the method <b>%s</b>.",
               counted(c->documents, "document").text, counted(classes, "class").text,
               p->request->is_shared ? "one list of terms that the classes share"
                                     : "the terms that best tell each class from the rest",
               html_bdi(h, slice_of(p->request->method.name)));
    if (!p->lists.count)
        html_put(h, " No term met the conditions, so there is no list.");
    else if (!p->request->is_shared && !p->request->settings.classes.count &&
             p->lists.count < classes)
        html_print(h, " For %s no term met the conditions.",
                   counted(classes - p->lists.count, "class").text);
    if (p->sections < p->lists.count)
        html_print(h,
                   " The %zu largest classes are shown in full, and <a href=\"#smaller\">the "
                   "smaller ones</a> in brief.",
                   p->sections);
    html_put(h, " <a href=\"#guide\">How to read this page</a></p>\n");
    if (has_quotes(p))
        html_put(h,
                 "<p class=\"note privacy\"><b>This file quotes the documents</b>, with any names "
                 "and addresses in them, and holds more passages than it shows at once.</p>\n");
    if (p->passages->caveat)
        html_print(h, "<p class=\"note\">%s</p>\n", p->passages->caveat);
}

static void show_score(html *h, double value)
{
    double size = fabs(value);
    if (size == DBL_MAX)
        html_put(h, value < 0 ? "-max" : "max");
    else if (size >= 1e6 || (size > 0 && size < 1e-4))
        html_print(h, "%.1e", value);
    else if (size >= 99.95 || size == floor(size))
        html_print(h, "%.0f", value);
    else
        html_print(h, "%.*f", (int)fmin(2 - floor(log10(size)), 5), value);
}

static void show_rate(html *h, unsigned unit, uint64_t part, uint64_t whole)
{
    phrase rate = (unit == UNIT_TOKENS ? per_million : percentage)((double)part, (double)whole);
    html_print(h, "<td title=\"%s of %s\">%s</td>", grouped(part).text, grouped(whole).text,
               html_escaped(h, slice_of(rate.text)));
}

static void show_figure(html *h, double value)
{
    if (isnan(value))
        html_put(h, "<td></td>");
    else
        html_print(h, "<td>%.2f</td>", value);
}

static void show_passage(html *h, const passage *cut, int columns)
{
    slice text = buffer_slice(&cut->text);
    slice marked = slice_between(text.data + cut->mark_start, text.data + cut->mark_end);
    html_print(h,
               "<tr><td></td><td class=\"passage\" colspan=\"%d\"><bdi>%s<mark>%s</mark>%s"
               "</bdi></td></tr>",
               columns, html_escaped(h, (slice){text.data, cut->mark_start}),
               html_escaped(h, marked), html_escaped(h, slice_from(text, cut->mark_end)));
}

static void show_row(page *p, const term_list *list, size_t row)
{
    html *h = &p->html;
    const pick *chosen = &list->picks[row];
    html_print(
        h,
        "<tbody class=\"term%s\"><tr><td class=\"rank\">%zu</td><th class=\"name\"><bdi%s>%s</bdi>",
        pick_css_class(chosen), row + 1, opens(p, chosen).text, html_escaped(h, chosen->display));
    if (p->request->is_shared)
        html_print(h, " <small>%s</small>", class_markup(p, chosen));
    html_print(h, "%s%s</th><td><span class=\"bar\" style=\"width:%.0f%%\"></span></td><td>",
               chosen->sign < 0 ? " <span class=\"tag\">rarer</span>" : "",
               chosen->q > WEAK_Q ? " <span class=\"tag\">weak</span>" : "",
               bar_percent(list, chosen));
    show_score(h, chosen->score);
    html_put(h, "</td>");
    table_counts n = pick_table(chosen);
    show_rate(h, chosen->unit, n.a, n.T);
    show_rate(h, chosen->unit, n.b, n.F);
    if (shows_log_ratio(p))
        show_figure(h, pick_log_ratio(chosen));
    if (p->has_dispersion)
        show_figure(h, chosen->dispersion);
    html_put(h, "</tr>");
    const passage_draw *draw = &p->passages->draws.items[list->first_passage + row];
    const quote *first = p->passages->quotes + draw->first;
    if (draw->size && first->passage.text.count)
        show_passage(h, &first->passage, 5 + shows_log_ratio(p) + p->has_dispersion);
    html_put(h, "</tbody>\n");
}

static void show_section(page *p, size_t index)
{
    html *h = &p->html;
    const term_list *list = &p->lists.items[index];
    bool is_shared = p->request->is_shared;
    html_print(h, "<section id=\"list-%zu\"><h2>", index + 1);
    if (is_shared)
        html_put(h, "The shared list <small>each term with the class that it marks</small>");
    else
        html_print(h, "%s <small>%s, against %s</small>", class_markup(p, list->picks),
                   counted(pick_table(list->picks).T, counts_tokens(p) ? "token" : "document").text,
                   counted(pick_table(list->picks).F, "other").text);
    const char *rate = counts_tokens(p) ? " <small>per million</small>" : "";
    html_print(h,
               "</h2>\n<table class=\"sortable terms%s\"><thead><tr>"
               "<th class=\"rank\">#</th><th class=\"name\">Term</th><td class=\"length\"></td>"
               "<th class=\"number\">Score</th><th class=\"number\">In class%s</th>"
               "<th class=\"number\">In rest%s</th>%s%s</tr></thead>\n",
               counts_tokens(p) || p->has_dispersion ? " keyness" : "", rate, rate,
               shows_log_ratio(p) ? "<th class=\"number\">Log Ratio</th>" : "",
               p->has_dispersion ? "<th class=\"number\">Disper&shy;sion</th>" : "");
    for (size_t row = 0; row < list->rows; row++)
        show_row(p, list, row);
    html_put(h, "</table>\n");
    if (list->rows < list->count)
        html_print(h, "<p class=\"note\">These are the first %zu of %s.</p>", list->rows,
                   counted(list->count, "term").text);
    html_put(h, "</section>\n");
}

static void show_planes(page *p)
{
    html *h = &p->html;
    const selection_request *request = p->request;
    /* Otherwise the picks' rates are not those of the whole corpus, as the other terms' are. */
    bool shows_others =
        !request->is_shared && !request->settings.rest_is_classless && !request->settings.siblings;
    explain_rate_planes(h, request);
    html_put(h, "<div class=\"planes\">");
    for (const term_list *list = p->lists.items; list < p->lists.items + p->sections; list++) {
        html_print(h, "<div><h3>%s</h3>",
                   request->is_shared ? "The shared list" : class_markup(p, list->picks));
        draw_rate_plane(h, shows_others ? p->explored : NULL, list->picks, list->rows);
        html_put(h, "</div>\n");
    }
    html_put(h, "</div>\n");
}

static void show_smaller_classes(page *p)
{
    size_t end = MIN(p->lists.count, MAX_CLASSES_LISTED);
    html_put(&p->html, "<h2 id=\"smaller\">The smaller classes</h2>\n<p class=\"note\">A report "
                       "made with <code>--class</code> shows any of these in full.</p>\n");
    show_overview(p, p->sections, end);
    if (end < p->lists.count)
        html_print(&p->html, "<p class=\"note\">Left out, as smaller still: %s.</p>\n",
                   counted(p->lists.count - end, "class").text);
}

static void show_guide(page *p)
{
    html *h = &p->html;
    const method *m = &p->request->method;
    buffer meaning = {0};
    h->failed = h->failed || !method_describe_score(h->task, m, &meaning);
    const char *use = method_plain_score(m) ? method_plain_score(m)->score->use : m->family->use;
    html_print(h,
               "<h2 id=\"guide\">How to read this page</h2>\n<dl><dt>Method</dt><dd>%s. %s</dd>\n"
               "<dt>Score</dt><dd>Scores are %s. A longer bar is a stronger term; bars are scaled "
               "within each list.</dd>\n<dt>In class, in rest</dt><dd>%s</dd>\n",
               html_bdi(h, slice_of(m->name)), html_escaped(h, slice_of(use)),
               html_bdi(h, buffer_slice(&meaning)),
               counts_tokens(p)
                   ? "The term's occurrences in a million tokens of the class, and of the rest. "
                     "The tokens are the occurrences of all terms that were counted."
                   : "The shares of the class's documents, and of the others, that have the term.");
    if (shows_log_ratio(p))
        html_put(h, "<dt>Log Ratio</dt><dd>Hardie's measure of the difference: 1 is twice the "
                    "rest's rate, 2 is four times, and so on.</dd>\n");
    if (p->has_dispersion)
        html_put(h, "<dt>Dispersion</dt><dd>Juilland's D: 0 if one document has all of the term's "
                    "tokens in the class, and 1 if they are spread evenly.</dd>\n");
    if (p->has_weak)
        html_print(h,
                   "<dt>Weak</dt><dd>A term that is tagged weak, or has a dashed outline, "
                   "may be there by chance: its false-discovery q-value is above %g.</dd>\n",
                   WEAK_Q);
    if (p->has_negative)
        html_put(h,
                 "<dt>Rarer, or −</dt><dd>The term is rarer in the class than in the rest, so it "
                 "speaks against the class.</dd>\n");
    if (has_quotes(p))
        html_put(h,
                 "<dt>Passages</dt><dd>They are drawn at random from the documents that have the "
                 "term. Under a term in a list is one from its class.</dd>\n");
    html_put(h, "</dl>\n");
}

bool write_selection_page(task *t, const provenance *from, const selection *s,
                          const explored_terms *explored, const passages *quoted, output_file *file)
{
    const counts *c = explored->counts;
    page p = {.html.task = t,
              .counts = c,
              .request = &s->request,
              .explored = explored,
              .passages = quoted};
    html *h = &p.html;
    if (!lay_out(t, &p, &s->picks, &(pick_array){0}))
        return false;
    begin_page_about(h, "The terms that tell the classes apart", from);
    show_summary(&p);
    show_explorer(h, from, explored, quoted);
    if (p.lists.count > 1) {
        html_put(h, "<h2>The classes at a glance</h2>\n");
        show_overview(&p, 0, p.sections);
    }
    html_put(h, "<div class=\"lists\">\n");
    for (size_t i = 0; i < p.sections; i++)
        show_section(&p, i);
    html_put(h, "</div>\n");
    if (p.sections < p.lists.count)
        show_smaller_classes(&p);
    if (p.sections)
        show_planes(&p);
    draw_zipf_plot(h, c, &s->picks);
    show_guide(&p);
    describe_input(h, from, c, &s->request.settings);
    describe_options(h, from);
    return html_save(h, file);
}
