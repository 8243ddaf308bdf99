/* The page of `compare`: the methods in order, charts of them, and the hardest classes. */
#include "assets/compare.css.h"
#include "report/charts/method_charts.h"
#include "report/pages.h"
#include "text/languages.h"

enum { HARDEST_CLASSES = 20 };

/* Discounting does not change the share of noise words, so that column is shown only once. */
static bool has_column(unsigned variant, const charted_criterion *g)
{
    return variant == VARIANT_PLAIN || g->criterion != NOISE_AUC;
}

static void show_headings(html *h, const comparison *c)
{
    html_print(h,
               "<thead><tr><td colspan=\"2\"></td><th class=\"group first\" colspan=\"%d\">All "
               "chosen terms</th><th class=\"group first\" colspan=\"%d\">Noise words discounted"
               "</th></tr>\n<tr><th class=\"rank\">#</th><th class=\"name\">Method</th>",
               CHARTED_CRITERIA + c->settings.robustness + c->settings.noise_growth,
               CHARTED_CRITERIA);
    for (const charted_criterion *g = charted; g < charted + CHARTED_CRITERIA; g++)
        html_print(h, "<th%s>%s</th>", g == charted ? " class=\"first\"" : "", g->title);
    html_print(h, "%s%s<th class=\"first\">#</th>",
               c->settings.robustness ? "<th>Robustness</th>" : "",
               c->settings.noise_growth ? "<th>Noise growth</th>" : "");
    for (const charted_criterion *g = charted; g < charted + CHARTED_CRITERIA; g++)
        if (has_column(VARIANT_DISCOUNTED, g))
            html_print(h, "<th>%s</th>", g->title);
    html_put(h, "</tr></thead>\n");
}

static bool is_best(const comparison *c, double value, unsigned variant, criterion by)
{
    for (size_t i = 0; i < c->results.count; i++) {
        double other = c->results.items[i].mean[variant][c->ordering_split][by];
        if (by == NOISE_AUC ? other < value : other > value)
            return false;
    }
    return c->results.count > 1;
}

static void show_criteria(html *h, const comparison *c, const method_result *r, unsigned variant)
{
    for (const charted_criterion *g = charted; g < charted + CHARTED_CRITERIA; g++) {
        if (!has_column(variant, g))
            continue;
        const criteria_row *means = r->mean[variant];
        double value = means[c->ordering_split][g->criterion];
        double change = means[SPLIT_TEST][g->criterion] - means[SPLIT_TRAIN][g->criterion];
        html_print(h, "<td%s>", variant == VARIANT_PLAIN && g == charted ? " class=\"first\"" : "");
        html_print(h,
                   is_best(c, value, variant, g->criterion) ? "<b class=\"best\">%.3f</b>" : "%.3f",
                   value);
        if (g->criterion != NOISE_AUC) /* noise is the same on both splits */
            html_print(h, " <small>%s%.3f</small>",
                       fabs(change) < 0.0005 ? "±"
                       : change < 0          ? "−"
                                             : "+",
                       fabs(change));
        html_put(h, "</td>");
    }
}

static void show_method(html *h, const comparison *c, const method_result *r)
{
    html_print(h, "<tr%s><td class=\"rank\">%zu</td><th class=\"name\">%s%s</th>",
               r->ties_with_best ? " class=\"leader\"" : "", r->rank[VARIANT_PLAIN],
               html_bdi(h, slice_of(r->method->name)), r->ties_with_best ? "&nbsp;*" : "");
    show_criteria(h, c, r, VARIANT_PLAIN);
    if (c->settings.robustness)
        html_print(h, "<td>%.1f</td>", r->robustness);
    if (c->settings.noise_growth)
        html_print(h, "<td>%.2f</td>", r->noise_sigma_k);
    html_print(h, "<td class=\"rank first\">%zu</td>", r->rank[VARIANT_DISCOUNTED]);
    show_criteria(h, c, r, VARIANT_DISCOUNTED);
    html_put(h, "</tr>\n");
}

static void explain_columns(html *h, const comparison *c)
{
    html_put(h, "<dl>");
    for (const charted_criterion *g = charted; g < charted + CHARTED_CRITERIA; g++)
        html_print(h, "<dt>%s</dt><dd>%s (<code>%s</code>).</dd>\n", g->title, g->meaning,
                   criterion_name(g->criterion));
    if (c->settings.robustness)
        html_put(h, "<dt>Robustness</dt><dd>How many of 50 subsamples of the documents choose a "
                    "term, on average; at 50 the list never changes.</dd>\n");
    if (c->settings.noise_growth)
        html_put(h,
                 "<dt>Noise growth</dt><dd>The distance that noise words alone would put between "
                 "a pair (<code>noise_sigma_k</code>).</dd>\n");
    html_put(h,
             "<dt>Discounted</dt><dd>The same lists, and their order, when a noise word keeps its "
             "place but counts for nothing.</dd></dl>\n");
}

static void show_order(html *h, const comparison *c)
{
    html_print(h,
               "<h2>The methods in order</h2>\n<p class=\"note\">Figures are for the %s documents, "
               "and the best in a column is bold. The small figure is the change from training to "
               "test documents: a large fall means that the terms fit accidents of the sample. A * "
               "marks the leaders, whose differences are within the spread over the folds. "
               "<span class=\"phone\">The table scrolls sideways.</span></p>\n"
               "<div class=\"wide\" tabindex=\"0\"><table class=\"methods sortable\">",
               c->ordering_split == SPLIT_TEST ? "test" : "training");
    show_headings(h, c);
    html_put(h, "<tbody>");
    for (size_t i = 0; i < c->results.count; i++)
        show_method(h, c, &c->results.items[i]);
    html_put(h, "</tbody></table></div>\n");
    explain_columns(h, c);
}

static void show_hardest_classes(html *h, const comparison *c)
{
    const method_result *leader = c->results.items;
    keyed_array order = {0};
    if (h->failed || (h->failed = !sort_classes_by(h->task, c, leader, F1_MEAN, &order)))
        return;
    html_print(
        h,
        "<h2>The hardest classes</h2>\n<p class=\"note\">For %s, from the lowest F1 up.</p>\n"
        "<div class=\"wide\" tabindex=\"0\"><table class=\"classes sortable\"><thead><tr><th "
        "class=\"name\">Class</th><th>Size</th>",
        html_bdi(h, slice_of(leader->method->name)));
    for (const charted_criterion *g = charted; g < charted + CHARTED_CRITERIA; g++)
        html_print(h, "<th>%s</th>", g->title);
    html_put(h, "</tr></thead><tbody>\n");
    for (size_t i = 0; i < MIN(order.count, HARDEST_CLASSES); i++) {
        size_t index = order.items[i].value;
        slice name = strings_at(&c->dataset.counts.class_names, c->classes.items[index].class);
        html_print(h, "<tr><th class=\"name\">%s</th><td>%s</td>", html_bdi(h, name),
                   grouped(c->classes.items[index].T).text);
        for (const charted_criterion *g = charted; g < charted + CHARTED_CRITERIA; g++)
            html_print(h, "<td>%.3f</td>", leader->by_class[index][g->criterion]);
        html_put(h, "</tr>\n");
    }
    html_put(h, "</tbody></table></div>\n");
}

static void describe_comparison(html *h, const comparison *c)
{
    static const char *const orders[] = {
        [ORDER_LEXIMIN] = "By each method's worst shortfall from the best, then its next worst, on",
        [ORDER_LEX] = "By the first that differs of",
        [ORDER_MEAN] = "By the mean of",
        [ORDER_MAXIMIN] = "By each method's worst shortfall from the best on",
        [ORDER_PARETO] = "By Pareto front on"};
    html_print(h,
               "<dt>Order</dt><dd>%s noise, pairs separated, separation and F1.</dd>\n"
               "<dt>Noise words</dt><dd>",
               orders[c->settings.order]);
    slice source = slice_of(c->noise_source);
    if (c->noise_language)
        html_print(h, "The function words of the stop list <code>%s</code>",
                   c->noise_language->name);
    else if (slice_is(source, "smart"))
        html_put(h, "The SMART list of common English words");
    else if (slice_is(source, "auto"))
        html_put(h, "The terms that are among the commonest both in a class and in the rest");
    else if (slice_is(source, "none"))
        html_put(h, "None");
    else
        html_print(h, "Those of the file %s", html_bdi(h, source));
    html_put(h, ".</dd>\n");
}

static void show_summary(html *h, const comparison *c)
{
    html_print(h, "<p class=\"verdict\">%s</p>\n",
               html_escaped(h, buffer_slice(&c->recommendation)));
    html_print(h,
               "<p>In each of %zu folds, %s chose up to %s for %s on some of the %s, and "
               "the terms were then tested on the others. Figures are averages over the lengths of "
               "the list, the folds and the classes.",
               c->folds, counted(c->methods.count, "method").text, counted(c->K, "term").text,
               counted(c->classes.count, "class").text,
               counted(c->dataset.counts.documents, "document").text);
    if (c->results.count < c->methods.count)
        html_print(h, " The bounds of <code>--require</code> ruled out %s.",
                   counted(c->methods.count - c->results.count, "method").text);
    size_t classes = strings_count(&c->dataset.counts.class_names);
    if (!c->selection.classes.count && c->classes.count < classes)
        html_print(h, " Left out, as too small for the folds: %s.",
                   counted(classes - c->classes.count, "class").text);
    html_put(h, "</p>\n");
}

bool write_comparison_page(task *t, const provenance *from, const comparison *c, output_file *file)
{
    html *h = &(html){.task = t};
    begin_page_about(h, "Which way of choosing terms suits this data", from);
    html_use_style(h, asset_compare_css);
    show_summary(h, c);
    show_order(h, c);
    draw_trade_offs(h, c);
    draw_curves(h, c);
    if (c->classes.count > 1) {
        draw_spreads(h, c);
        show_hardest_classes(h, c);
    }
    describe_input(h, from, &c->dataset.counts, &c->selection);
    describe_comparison(h, c);
    describe_options(h, from);
    return html_save(h, file);
}
