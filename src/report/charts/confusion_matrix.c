/* The confusion matrix on the page of `test`, as a shaded HTML table. */
#include "report/charts/test_charts.h"
#include "table/class_order.h"

#include <math.h>

enum { MAX_WIDE_COLUMNS = 6, LISTED_CONFUSIONS = 10, MAX_EXACT_COUNT = 9999 };

/* The `shown` classes have a row and a column each. The `others` share one more. */
typedef struct grid {
    const test_result *result;
    size_t shown, others, size;
    bool has_several_labels, has_missed, is_dense;
    uint32_t classes[MATRIX_CLASSES];
    uint64_t support[MATRIX_CLASSES + 1];
    uint64_t missed[MATRIX_CLASSES + 1]; /* unanswered; with several labels, all that were missed */
    uint64_t cells[MATRIX_CLASSES + 1][MATRIX_CLASSES + 1];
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

static void show_cell(html *h, const grid *g, uint64_t count, size_t row, const char *css_class)
{
    if (!count) {
        html_put(h, g->is_dense ? "<td></td>" : "<td>0</td>");
        return;
    }
    /* Shading by the square root lets a few mistakes show beside many right answers. */
    double share = fmin(share_of(count, g->support[row]), 1);
    html_print(h, "<td class=\"%s\" style=\"--w:%.2f\" title=\"%s of %s\">", css_class,
               0.06 + 0.5 * sqrt(share), grouped(count).text, grouped(g->support[row]).text);
    if (!g->is_dense)
        html_print(h, "%s<small>%s</small>", grouped(count).text, html_percentage(h, share, 1));
    else if (count <= MAX_EXACT_COUNT)
        html_print(h, "%u", (unsigned)count);
    else if (count < 999500)
        html_print(h, "%.0fk", (double)count / 1e3);
    else
        html_print(h, "%.1fM", (double)count / 1e6);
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
            show_cell(h, g, g->cells[row][column], row,
                      row != column    ? "miss"
                      : row < g->shown ? "hit"
                                       : "mixed");
        if (g->has_missed)
            show_cell(h, g, g->missed[row], row, "mixed");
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
    if (g->is_dense)
        html_put(h, " <span class=\"phone\">The table scrolls sideways.</span>");
}

static void list_commonest(html *h, const test_result *result)
{
    html_put(h, "<table class=\"classes confusions\"><caption>The commonest confusions</caption>"
                "<thead><tr><th class=\"name\">True label</th><th class=\"name\">Given instead</th>"
                "<th>Documents</th><th>Of the class</th></tr></thead><tbody>\n");
    for (size_t i = 0; i < MIN(result->confusions.count, LISTED_CONFUSIONS); i++) {
        confusion c = result->confusions.items[i];
        double support = (double)result->outcome.by_class[c.actual].support;
        html_print(h,
                   "<tr><td class=\"name\">%s</td><td class=\"name\">%s</td><td>%s</td><td>%s</td>"
                   "</tr>\n",
                   html_bdi(h, strings_at(&result->class_names, c.actual)),
                   html_bdi(h, strings_at(&result->class_names, c.predicted)),
                   grouped(c.documents).text, html_percentage(h, (double)c.documents, support));
    }
    html_put(h, "</tbody></table>\n");
}

void show_confusions(html *h, const test_result *result, const keyed_array *by_size)
{
    grid g = {.result = result, .has_several_labels = has_several_labels(result)};
    if (h->failed || (h->failed = !choose_classes(h->task, &g, by_size)))
        return;
    fill_cells(&g);
    html_put(h, "<h2>What is mistaken for what</h2>\n<p class=\"note\">");
    explain_grid(h, &g);
    html_put(h, "</p>\n");
    show_grid(h, &g);
    if (g.is_dense && result->confusions.count)
        list_commonest(h, result);
}
