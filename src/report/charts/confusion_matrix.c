/* The confusion matrix on the page of `test`, as a shaded HTML table. */
#include "report/charts/test_charts.h"
#include "report/quoted_mistakes.h"
#include "table/class_order.h"

#include <math.h>

enum { MAX_WIDE_COLUMNS = 6, LISTED_CONFUSIONS = 10, MAX_EXACT_COUNT = 9999 };

enum { ROWS = MATRIX_CLASSES + 1, COLUMNS = ROWS + 1, CELLS = ROWS * COLUMNS };

/* The `shown` classes have a row and a column each. The `others` share one more. */
typedef struct grid {
    const test_result *result;
    size_t shown, others, size;
    bool has_several_labels, has_missed, is_dense;
    uint32_t classes[MATRIX_CLASSES];
    uint64_t support[ROWS];
    uint64_t missed[ROWS]; /* unanswered; with several labels, all that were missed */
    uint64_t cells[ROWS][ROWS];
    size_t listed;           /* how many of the commonest confusions are listed under the matrix */
    quoted_mistakes *quoted; /* of the cells, where `missed` is column `size`; then of the listed */
} grid;

bool has_several_labels(const test_result *result)
{
    return result->model->calibration.is_multilabel ||
           outcome_totals(&result->outcome).support != result->outcome.documents;
}

static size_t index_of(const grid *g, size_t class)
{
    size_t index = 0;
    while (index < g->shown && g->classes[index] != class)
        index++;
    return index;
}

/* Takes the largest classes in order of name, which often keeps related classes together. */
static bool choose_classes(task *t, grid *g, const keyed_array *by_size)
{
    keyed order[2 * MATRIX_CLASSES];
    g->shown = MIN(by_size->count, MATRIX_CLASSES);
    g->others = by_size->count - g->shown;
    g->size = g->shown + (g->others > 0);
    for (size_t i = 0; i < g->shown; i++)
        order[i] = (keyed){by_size->items[i].value, by_size->items[i].value};
    sort_keyed(order, order + g->shown, g->shown);
    if (!sort_classes(t, &g->result->class_names, order, g->shown))
        return false;
    for (size_t i = 0; i < g->shown; i++)
        g->classes[i] = (uint32_t)order[i].value;
    return true;
}

static void fill_cells(grid *g)
{
    const test_result *result = g->result;
    for (size_t i = 0; i < result->outcome.classes; i++) {
        class_outcome c = result->outcome.by_class[i];
        size_t index = index_of(g, i);
        g->support[index] += c.support;
        g->cells[index][index] += c.correct;
        g->missed[index] += c.support - c.correct;
    }
    for (size_t i = 0; i < result->confusions.count; i++) {
        confusion c = result->confusions.items[i];
        size_t row = index_of(g, c.actual);
        g->cells[row][index_of(g, c.predicted)] += c.documents;
        if (!g->has_several_labels)
            g->missed[row] -= c.documents;
    }
    for (size_t row = 0; row < g->size; row++)
        g->has_missed |= g->missed[row] > 0;
    g->is_dense = g->size + g->has_missed > MAX_WIDE_COLUMNS;
    g->listed = g->is_dense ? MIN(result->confusions.count, LISTED_CONFUSIONS) : 0;
}

/* A confusion of two classes of the matrix has the documents of its cell. */
static size_t id_of_listed(const grid *g, size_t index)
{
    size_t row = index_of(g, g->result->confusions.items[index].actual);
    size_t column = index_of(g, g->result->confusions.items[index].predicted);
    return row < g->shown && column < g->shown ? row * COLUMNS + column : CELLS + index;
}

static void place_missed_label(grid *g, const tested_document *d, uint32_t actual)
{
    quoted_mistakes *row = g->quoted + index_of(g, actual) * COLUMNS;
    if (g->has_several_labels || !d->given.label_count)
        offer_mistake(row + g->size, d);
    for (size_t i = 0; i < d->given.label_count; i++) {
        uint32_t given = d->given.labels[i];
        if (is_among(given, d->classes, d->class_count))
            continue;
        offer_mistake(row + index_of(g, given), d);
        for (size_t j = 0; j < g->listed; j++) {
            confusion c = g->result->confusions.items[j];
            if (c.actual == actual && c.predicted == given)
                offer_mistake(g->quoted + id_of_listed(g, j), d);
        }
    }
}

static void place_mistakes(grid *g)
{
    const test_result *result = g->result;
    for (size_t i = 0; i < result->mistakes.count; i++) {
        const tested_document *d = &result->documents.all.items[result->mistakes.items[i].value];
        for (size_t j = 0; j < d->class_count; j++)
            if (!is_among(d->classes[j], d->given.labels, d->given.label_count))
                place_missed_label(g, d, d->classes[j]);
    }
}

static void show_heading(html *h, const grid *g, size_t index, const char *scope)
{
    if (index == g->shown) {
        html_print(h, "<th scope=\"%s\"><span><i>%s</i></span></th>", scope,
                   counted(g->others, "other").text);
        return;
    }
    slice name = strings_at(&g->result->class_names, g->classes[index]);
    html_print(h, "<th scope=\"%s\" title=\"%s\"><span>%s</span></th>", scope,
               html_isolated(h, name), html_bdi(h, name));
}

static void show_cell(html *h, const grid *g, size_t row, size_t column, const char *css_class)
{
    uint64_t count = column < g->size ? g->cells[row][column] : g->missed[row];
    size_t id = row * COLUMNS + column;
    if (!count) {
        html_put(h, g->is_dense ? "<td></td>" : "<td>0</td>");
        return;
    }
    /* Shading by the square root lets a few mistakes show beside many right answers. */
    double share = fmin(share_of(count, g->support[row]), 1);
    html_print(h, "<td class=\"%s\" style=\"--w:%.2f\" title=\"%s of %s\">", css_class,
               0.06 + 0.5 * sqrt(share), grouped(count).text, grouped(g->support[row]).text);
    begin_opener(h, g->quoted + id, id);
    if (!g->is_dense)
        html_print(h, "%s<small>%s</small>", grouped(count).text, html_percentage(h, share, 1));
    else if (count <= MAX_EXACT_COUNT)
        html_print(h, "%u", (unsigned)count);
    else if (count < 999500)
        html_print(h, "%.0fk", (double)count / 1e3);
    else
        html_print(h, "%.1fM", (double)count / 1e6);
    end_opener(h, g->quoted + id);
    html_put(h, "</td>");
}

static void show_grid(html *h, const grid *g)
{
    html_print(h,
               "<div class=\"wide\" tabindex=\"0\"><table class=\"matrix%s\"><thead><tr>"
               "<td><div>Given&nbsp;→</div>True&nbsp;↓</td>",
               g->is_dense ? " dense" : "");
    for (size_t column = 0; column < g->size; column++)
        show_heading(h, g, column, "col");
    if (g->has_missed)
        html_print(h, "<th scope=\"col\"><span><i>%s</i></span></th>",
                   g->has_several_labels ? "missed in all" : "no answer");
    html_put(h, "</tr></thead><tbody>\n");
    for (size_t row = 0; row < g->size; row++) {
        html_put(h, "<tr>");
        show_heading(h, g, row, "row");
        for (size_t column = 0; column < g->size; column++)
            show_cell(h, g, row, column, row != column ? "miss" : row < g->shown ? "hit" : "mixed");
        if (g->has_missed)
            show_cell(h, g, row, g->size, "mixed");
        html_put(h, "</tr>\n");
    }
    html_put(h, "</tbody></table></div>\n");
}

static void explain_grid(html *h, const grid *g)
{
    html_put(h, g->has_several_labels
                    ? "With several labels a document there is no one matrix, so this one shows "
                      "which labels stand in for which. The diagonal counts the documents rightly "
                      "given the row's label. Another cell counts those where the row's label was "
                      "missed and the column's was wrongly given. A document can be in several "
                      "cells or in none, so a row need not add up to its class."
                    : "Each row is a true class, and shows which labels its documents were given. "
                      "Right answers are on the diagonal.");
    html_put(h, " A deeper shade is a larger share of the row's class.");
    if (g->others)
        html_print(h,
                   " The %zu largest classes are shown. The rest are summed as “%s”, whose own "
                   "cell holds both right answers and mistakes among them.",
                   g->shown, counted(g->others, "other").text);
    if (g->result->mistakes.count)
        html_put(h,
                 " <b class=\"screen\">Choose an underlined count to read its wrong answers.</b>");
    else if (g->result->confusions.count)
        html_put(h, " With <code>--errors</code>, a cell opens its wrong answers.");
    if (g->is_dense)
        html_put(h, " <span class=\"phone\">The table scrolls sideways.</span>");
}

static void list_commonest(html *h, const grid *g)
{
    const test_result *result = g->result;
    html_put(
        h,
        "<table class=\"classes confusions sortable\"><caption>The commonest confusions</caption>"
        "<thead><tr><th class=\"name\">True label</th><th class=\"name\">Given instead</th>"
        "<th>Documents</th><th>Of the class</th></tr></thead><tbody>\n");
    for (size_t i = 0; i < g->listed; i++) {
        size_t id = id_of_listed(g, i);
        confusion c = result->confusions.items[i];
        double support = (double)result->outcome.by_class[c.actual].support;
        html_print(h, "<tr><td class=\"name\">%s</td><td class=\"name\">%s</td><td>",
                   html_bdi(h, strings_at(&result->class_names, c.actual)),
                   html_bdi(h, strings_at(&result->class_names, c.predicted)));
        begin_opener(h, g->quoted + id, id);
        html_put(h, grouped(c.documents).text);
        end_opener(h, g->quoted + id);
        html_print(h, "</td><td>%s</td></tr>\n", html_percentage(h, (double)c.documents, support));
    }
    html_put(h, "</tbody></table>\n");
}

/* The markup for the class of a row or column. */
static const char *name_at(html *h, const grid *g, size_t index)
{
    return index < g->shown ? html_bdi(h, strings_at(&g->result->class_names, g->classes[index]))
                            : "<i>one of the others</i>";
}

/* `given` is NULL for a label that was missed, whatever was given. */
static void quote(html *h, const grid *g, size_t id, const char *actual, const char *given,
                  bool printed)
{
    buffer heading = {0};
    h->failed = h->failed || !buffer_print(h->task, &heading, "Labelled %s, %s %s", actual,
                                           given ? "given" : "and not given", given ? given : "it");
    if (!h->failed)
        show_quoted_mistakes(h, g->result, g->quoted + id, id, heading.items, printed);
    release(heading.items);
}

/* The listed confusions come first. On paper they stand for a large matrix. */
static void quote_mistakes(html *h, const grid *g)
{
    const string_list *names = &g->result->class_names;
    for (size_t i = 0; i < g->listed; i++) {
        confusion c = g->result->confusions.items[i];
        quote(h, g, id_of_listed(g, i), html_bdi(h, strings_at(names, c.actual)),
              html_bdi(h, strings_at(names, c.predicted)), true);
        g->quoted[id_of_listed(g, i)].count = 0;
    }
    for (size_t row = 0; row < g->size; row++)
        for (size_t column = 0; column <= g->size; column++)
            quote(h, g, row * COLUMNS + column, name_at(h, g, row),
                  column < g->size ? name_at(h, g, column) : NULL, !g->is_dense);
}

void show_confusions(html *h, const test_result *result, const keyed_array *by_size)
{
    grid g = {.result = result, .has_several_labels = has_several_labels(result)};
    h->failed = h->failed || !choose_classes(h->task, &g, by_size) ||
                !NEW(h->task, g.quoted, CELLS + LISTED_CONFUSIONS);
    if (h->failed)
        return;
    fill_cells(&g);
    place_mistakes(&g);
    html_put(h, "<h2>What is mistaken for what</h2>\n<p class=\"note\">");
    explain_grid(h, &g);
    html_put(h, "</p>\n");
    show_grid(h, &g);
    if (g.listed)
        list_commonest(h, &g);
    quote_mistakes(h, &g);
}
