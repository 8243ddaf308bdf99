/* The page of `test`: the overall figures, a table of the classes, and charts. */
#include "assets/test.css.h"
#include "report/charts/test_charts.h"
#include "report/pages.h"
#include "table/class_order.h"

enum { MAX_ROWS = 1000, MAX_UNSEEN = 200 };

/* Only a share of exactly 0 is shown as 0.0%, and only one of exactly 1 as 100.0%. */
static phrase in_percent(double share)
{
    phrase text;
    double percent = share > 0 && share < 1 ? fmin(fmax(100 * share, 0.1), 99.9) : 100 * share;
    snprintf(text.text, sizeof text.text, "%.1f%%", percent);
    return text;
}

/* Lists the classes that occur or are predicted, the largest first. */
static bool sort_by_size(task *t, const outcome *o, keyed_array *by_size)
{
    for (size_t i = 0; i < o->classes; i++)
        if ((o->by_class[i].support || o->by_class[i].predicted) &&
            !array_push(t, by_size, (keyed){~o->by_class[i].support, i}))
            return false;
    return keyed_array_sort(t, by_size);
}

/* The largest classes have a table and a matrix, and the next have a table at the end. */
static bool order_for_showing(task *t, const test_result *result, keyed_array *by_size)
{
    size_t largest = MIN(by_size->count, MATRIX_CLASSES);
    return !largest || (sort_classes(t, &result->class_names, by_size->items, largest) &&
                        sort_classes(t, &result->class_names, by_size->items + largest,
                                     MIN(by_size->count, MAX_ROWS) - largest));
}

static void show_conclusion(html *h, const test_result *result, size_t largest)
{
    const outcome *o = &result->outcome;
    class_outcome all = outcome_totals(o);
    html_put(h, "<p class=\"verdict\">");
    if (has_several_labels(result))
        html_print(h, "On %s, the model finds <b>%s</b> of the true labels.",
                   counted(o->documents, "document").text,
                   in_percent(share_of(all.correct, all.support)).text);
    else
        html_print(h, "The model is right on <b>%s</b> of %s.",
                   in_percent(result->quality.accuracy).text,
                   counted(o->documents, "document").text);
    if (o->answered < o->documents)
        html_print(h, " It gives no answer for %s of the documents.",
                   in_percent(share_of(o->documents - o->answered, o->documents)).text);
    if (all.predicted && (has_several_labels(result) || o->answered < o->documents))
        html_print(h, " Of the labels that it gives, <b>%s</b> are right.",
                   in_percent(share_of(all.correct, all.predicted)).text);
    if (result->documents.reject_class != NO_ID)
        html_print(h, " It rejects %s of the documents as “%s”.",
                   in_percent(share_of(o->by_class[result->documents.reject_class].predicted,
                                       o->documents))
                       .text,
                   html_bdi(h, strings_at(&result->class_names, result->documents.reject_class)));
    html_print(h, " Always answering “%s” would be right %s of the time.</p>\n",
               html_bdi(h, strings_at(&result->class_names, largest)),
               in_percent(share_of(o->by_class[largest].support, o->documents)).text);
}

static void show_metric(html *h, const char *name, double value, const char *meaning)
{
    html_print(h, "<div><dt>%s</dt><dd><b>%.3f</b>%s</dd></div>\n", name, value, meaning);
}

static void show_top_metrics(html *h, const test_result *result)
{
    const top_quality *q = &result->top;
    if (has_several_labels(result)) {
        show_metric(h, "Precision at 3", q->precision_at_3,
                    "The share of the three likeliest labels that are right.");
        show_metric(h, "Precision at 5", q->precision_at_5, "The same for five.");
    }
    show_metric(h, "Recall at 5", q->recall_at_5,
                "The share of a document’s labels that are among its five likeliest.");
    show_metric(h, "nDCG at 5", q->ndcg_at_5,
                "How near the top of those five the right labels stand; 1 is best.");
}

static void show_metrics(html *h, const test_result *result)
{
    const quality *q = &result->quality;
    const outcome *o = &result->outcome;
    bool several = has_several_labels(result);
    confidence_interval likely = wilson_interval(o->exact, o->documents);
    char meaning[128];
    snprintf(meaning, sizeof meaning, "Documents given %s. The 95%% interval is %.3f to %.3f.",
             several ? "all their labels and no other" : "the right label", likely.low,
             likely.high);
    html_put(h, "<dl class=\"figures\">");
    show_metric(h, several ? "Exact match" : "Accuracy", q->accuracy, meaning);
    /* With exactly one answer for each document, these two figures equal the accuracy. */
    if (several || o->answered < o->documents) {
        show_metric(h, "Precision at 1", q->precision_at_1,
                    "Documents whose likeliest label is right.");
        show_metric(h, "Micro-F1", q->micro_f1, "F1 of all labels together: large classes lead.");
    }
    show_metric(h, "Macro-F1", q->macro_f1,
                "The mean F1 of the classes: small ones count as much as large ones.");
    if (!isnan(result->mean_area))
        show_metric(h, "ROC AUC", result->mean_area,
                    "How well a class's documents are ranked above the others, on average; 0.5 is "
                    "guessing.");
    show_metric(h, "Calibration error", q->calibration_error,
                "How far its probabilities are from how often it is right; 0 is best.");
    if (top_is_telling(result))
        show_top_metrics(h, result);
    html_put(h, "</dl>\n");
}

static bool is_unseen(const test_result *result, size_t class)
{
    return class >= result->model->calibration.classes && class != result->documents.reject_class;
}

static void list_unseen_labels(html *h, const test_result *result, const keyed_array *by_size)
{
    size_t unseen = 0;
    for (size_t i = 0; i < by_size->count; i++)
        unseen += is_unseen(result, by_size->items[i].value);
    if (!unseen)
        return;
    html_print(h,
               "<p class=\"unseen\"><b>%s unseen in training.</b> The model cannot give %s, so "
               "each use (in brackets) counts as an error: ",
               counted(unseen, "label").text, unseen == 1 ? "it" : "them");
    for (size_t i = 0, named = 0; i < by_size->count && named < MAX_UNSEEN; i++) {
        size_t class = by_size->items[i].value;
        if (!is_unseen(result, class))
            continue;
        html_print(h, "%s%s&nbsp;(%s)", named++ ? ", " : "",
                   html_bdi(h, strings_at(&result->class_names, class)),
                   grouped(result->outcome.by_class[class].support).text);
    }
    if (unseen > MAX_UNSEEN)
        html_print(h, " and %s", counted(unseen - MAX_UNSEEN, "other").text);
    html_put(h, ".</p>\n");
}

static void show_share(html *h, uint64_t part, uint64_t whole)
{
    if (whole)
        html_print(h, "<td>%.3f</td>", share_of(part, whole));
    else
        html_put(h, "<td>–</td>");
}

static void show_class(html *h, const test_result *result, size_t class)
{
    class_outcome c = result->outcome.by_class[class];
    bool unseen = is_unseen(result, class);
    html_print(
        h, "<tr><th class=\"name\">%s%s</th><td>%s</td><td>%s</td><td>%s</td>",
        html_bdi(h, strings_at(&result->class_names, class)),
        unseen ? " <span class=\"tag\">unseen</span>" : "",
        grouped(class < result->model->calibration.classes ? result->model->class_sizes[class] : 0)
            .text,
        grouped(c.support).text, grouped(c.predicted).text);
    show_share(h, c.correct, c.predicted);
    show_share(h, c.correct, c.support);
    html_print(h, "<td>%.3f</td><td class=\"length\">", f1_of(c));
    if (c.correct)
        html_print(h, "<span class=\"bar\" style=\"width:%.0f%%\"></span>", 100 * f1_of(c));
    html_put(h, "</td></tr>\n");
}

static void show_class_table(html *h, const test_result *result, const keyed *classes, size_t count)
{
    html_put(
        h,
        "<div class=\"wide\" tabindex=\"0\"><table class=\"classes outcomes sortable\"><thead><tr>"
        "<th class=\"name\">Class</th><th>Trained on</th><th>Tested on</th><th>Given</th>"
        "<th>Precision</th><th>Recall</th><th>F1</th><td class=\"length\"></td></tr>"
        "</thead><tbody>\n");
    for (size_t i = 0; i < count; i++)
        show_class(h, result, classes[i].value);
    html_put(h, "</tbody></table></div>\n");
}

static void show_largest_classes(html *h, const test_result *result, const keyed_array *by_size)
{
    html_put(h, "<h2>The classes</h2>\n<p class=\"note\">Precision is how often the label is right "
                "when it is given, and recall how much of the class is found. F1 is their harmonic "
                "mean; 1 is perfect.");
    if (by_size->count > MATRIX_CLASSES)
        html_print(h,
                   " These are the %d largest of %s; <a href=\"#smaller\">the others</a> are at "
                   "the end.",
                   MATRIX_CLASSES, grouped(by_size->count).text);
    html_put(h, "</p>\n");
    show_class_table(h, result, by_size->items, MIN(by_size->count, MATRIX_CLASSES));
}

static void show_smaller_classes(html *h, const test_result *result, const keyed_array *by_size)
{
    if (by_size->count <= MATRIX_CLASSES)
        return;
    html_put(h, "<h2 id=\"smaller\">The smaller classes</h2>\n");
    if (by_size->count > MAX_ROWS)
        html_print(h,
                   "<p class=\"note\">The page leaves out the smallest %s; the command's table has "
                   "all.</p>\n",
                   counted(by_size->count - MAX_ROWS, "class").text);
    show_class_table(h, result, by_size->items + MATRIX_CLASSES,
                     MIN(by_size->count, MAX_ROWS) - MATRIX_CLASSES);
}

static void show_level(html *h, size_t number, const level_outcome *level)
{
    class_outcome c = level->nodes;
    html_print(h, "<tr><th class=\"name\">%zu</th><td>%s</td>", number,
               grouped(level->documents).text);
    show_share(h, level->best_is_right, level->documents);
    show_share(h, level->answered, level->documents);
    show_share(h, c.correct, c.predicted);
    show_share(h, c.correct, c.support);
    html_print(h, "<td>%.3f</td></tr>\n", f1_of(c));
}

static void show_hierarchy(html *h, const level_outcomes *levels)
{
    if (!levels->count)
        return;
    class_outcome all = level_totals(levels);
    html_put(h,
             "<h2>The levels of the hierarchy</h2>\n<p class=\"note\">Where the model is unsure of "
             "a class, it backs off to a broader one. This section judges those answers, each "
             "with its ancestors; the rest of the page judges the classes without backing off. "
             "Level 1 is the top. Precision at 1 is how often a level's likeliest node is right, "
             "and coverage how often the answer reaches the level, among the documents whose "
             "labels do.</p>\n<div class=\"wide\" tabindex=\"0\"><table class=\"classes levels\">"
             "<thead><tr><th class=\"name\">Level</th><th>Documents</th><th>Precision at 1</th>"
             "<th>Coverage</th><th>Precision</th><th>Recall</th><th>F1</th></tr></thead><tbody>\n");
    for (size_t i = 0; i < levels->count; i++)
        if (levels->items[i].nodes.support || levels->items[i].nodes.predicted)
            show_level(h, i + 1, &levels->items[i]);
    html_put(h, "</tbody><tfoot><tr><th class=\"name\" colspan=\"4\">All levels</th>");
    show_share(h, all.correct, all.predicted);
    show_share(h, all.correct, all.support);
    html_print(h, "<td>%.3f</td></tr></tfoot></table></div>\n", f1_of(all));
}

static void describe_model(html *h, const termsift_model *m)
{
    html_print(h,
               "<dt>Model</dt><dd><code>%s</code> with %s, trained on %s in %s. It gives %s a "
               "document, and its probabilities are %s.</dd>\n<dt>Training</dt><dd>",
               m->learner->name, counted(term_count_of(&m->block), "term").text,
               counted(m->documents, "document").text,
               counted(m->calibration.classes, "class").text,
               m->calibration.is_multilabel ? "any number of labels" : "one label",
               m->calibration.is_fitted ? "calibrated" : "not calibrated");
    for (size_t i = 0; i < strings_count(&m->training.names); i++)
        html_print(h, "%s<code>%s=%s</code>", i ? ", " : "",
                   html_bdi(h, strings_at(&m->training.names, i)),
                   html_bdi(h, strings_at(&m->training.values, i)));
    html_put(h, "</dd>\n");
    describe_terms(h, model_settings(m));
}

static void describe_test(html *h, const provenance *from, const test_result *result)
{
    size_t occurring = 0;
    for (size_t i = 0; i < result->outcome.classes; i++)
        occurring += result->outcome.by_class[i].support > 0;
    html_put(h, "<h2>Model and data</h2>\n<dl>");
    describe_model(h, result->model);
    html_print(h, "<dt>Tested on</dt><dd>%s in %s",
               counted(result->outcome.documents, "document").text,
               counted(occurring, "class").text);
    describe_source(h, from);
    html_put(h, " The figures hold for new documents only if the model was not trained on these."
                "</dd>\n");
    if (result->mistakes.count)
        html_put(h, "<dt>Quotations</dt><dd>This file holds the beginnings of documents that got a "
                    "wrong answer, for the matrix to show.</dd>\n");
    describe_options(h, from);
}

bool write_test_page(task *t, const provenance *from, const test_result *result, output_file *file)
{
    keyed_array by_size = {0};
    if (!sort_by_size(t, &result->outcome, &by_size))
        return false;
    size_t largest = by_size.count ? by_size.items[0].value : 0;
    if (!order_for_showing(t, result, &by_size))
        return false;
    html *h = &(html){.task = t};
    begin_page_about(h, "How well the model labels this data", from);
    html_use_style(h, asset_test_css);
    show_conclusion(h, result, largest);
    show_metrics(h, result);
    list_unseen_labels(h, result, &by_size);
    show_hierarchy(h, &result->levels);
    show_largest_classes(h, result, &by_size);
    show_confusions(h, result, &by_size);
    draw_roc_curves(h, result);
    draw_reliability(h, result);
    draw_coverage(h, result);
    describe_test(h, from, result);
    show_smaller_classes(h, result, &by_size);
    return html_save(h, file);
}
