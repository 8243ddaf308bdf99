/* The page of `audit`: the counts, and then the worst faults of each kind. */
#include "report/pages.h"

#include "assets/audit.css.h"
#include "results/audit_table.h"

typedef struct section {
    const char *title;
    const char *text, *label, *other, *score; /* the headings; NULL leaves a column out */
} section;

static const section sections[FAULT_KINDS] = {
    [FAULT_MISLABELLED] = {"Doubtful labels", "Text", "Label", "Likelier", "Doubt"},
    [FAULT_CONFLICT] = {"Copies with other labels", "Text", "Label", NULL, "Shared words"},
    [FAULT_LEAK] = {"Leaks into the test set", "Test text, and its copy in training", "Label", NULL,
                    "Shared words"},
    [FAULT_SHORTCUT] = {"Shortcuts", "Passage that repeats", "Class", "Its telling terms",
                        "Share of the class"},
    [FAULT_DUPLICATE] = {"Copies", "Text", "Label", NULL, "Shared words"},
    [FAULT_EMPTY] = {"Empty documents", "Text", "Label", NULL, NULL},
    [FAULT_DRIFT] = {"Drift of the test set", NULL, NULL, NULL, NULL}};

static void show_counts(html *h, const audit *a)
{
    html_put(h, "<nav class=\"counts\" aria-label=\"What was found\">");
    for (fault_kind kind = 0; kind < FAULT_KINDS; kind++) {
        if (!is_looked_for(a, kind))
            continue;
        char figure[32];
        snprintf(figure, sizeof figure, "%.30s", grouped(a->counts[kind]).text);
        bool is_found = a->counts[kind];
        if (kind == FAULT_DRIFT && !isnan(a->drift.auc)) {
            snprintf(figure, sizeof figure, "AUC %.2f", a->drift.auc);
            is_found = is_above_chance(&a->drift);
        }
        html_print(h, "<a href=\"#%s\"%s><b>%s</b> %s</a>", fault_names[kind],
                   is_found ? " class=\"found\"" : "",
                   kind == FAULT_MISLABELLED && !a->judged ? "–" : figure, sections[kind].title);
    }
    html_put(h, "</nav>\n");
}

static void show_text_cell(html *h, const char *class, slice text)
{
    html_print(h, "<td class=\"%s\">%s</td>", class, html_bdi(h, text));
}

static void show_exhibit(html *h, const termsift_table *table, size_t row, fault_kind kind)
{
    const section *s = &sections[kind];
    html_put(h, "<tbody><tr>");
    show_text_cell(h, "document", text_at(table, row, AUDIT_DOCUMENT));
    show_text_cell(h, "text", text_at(table, row, AUDIT_TEXT));
    show_text_cell(h, "name", kind == FAULT_LEAK ? slice_of("") : text_at(table, row, AUDIT_LABEL));
    if (s->other)
        show_text_cell(
            h, "name other",
            text_at(table, row, kind == FAULT_SHORTCUT ? AUDIT_EXHIBIT_TEXT : AUDIT_OTHER));
    double share = number_at(table, row, AUDIT_SCORE);
    if (s->score)
        html_print(h, "<td data-value=\"%g\">%s</td>", share, html_percentage(h, share, 1));
    if (has_twin(kind)) {
        html_put(h, "</tr><tr class=\"twin\">");
        show_text_cell(h, "document", text_at(table, row, AUDIT_OTHER));
        show_text_cell(h, "text", text_at(table, row, AUDIT_EXHIBIT_TEXT));
        show_text_cell(h, kind == FAULT_CONFLICT ? "name other" : "name",
                       text_at(table, row, AUDIT_EXHIBIT_LABEL));
        html_put(h, "<td></td>");
    }
    html_put(h, "</tr></tbody>\n");
}

static void show_drifting_term(html *h, const audit *a, const fault *f, double longest)
{
    double shares[] = {f->term.outside / (double)a->drift.distinct_training,
                       f->term.inside / (double)a->drift.distinct_test};
    html_put(h, "<tbody><tr>");
    show_text_cell(h, "name", strings_at(&a->words.terms, f->term.id));
    for (size_t set = 0; set < COUNT_OF(shares); set++)
        html_print(h,
                   "<td data-value=\"%g\">%s</td><td class=\"length%s\"><span class=\"bar\" "
                   "style=\"width:%.1f%%\"></span></td>",
                   shares[set], html_percentage(h, shares[set], 1), set ? " against" : "",
                   100 * shares[set] / longest);
    html_put(h, "</tr></tbody>\n");
}

static double largest_share(const audit *a, size_t first, size_t end)
{
    double largest = 0;
    for (const fault *f = a->faults.items + first; f < a->faults.items + end; f++)
        largest = fmax(largest, fmax(f->term.outside / (double)a->drift.distinct_training,
                                     f->term.inside / (double)a->drift.distinct_test));
    return largest;
}

static void begin_table(html *h, fault_kind kind)
{
    const section *s = &sections[kind];
    html_print(h, "<table class=\"faults %s sortable\"><thead><tr>", fault_names[kind]);
    if (kind == FAULT_DRIFT) {
        html_put(h, "<th class=\"name\">Term</th><th>Training documents</th><td></td>"
                    "<th>Test documents</th><td></td></tr></thead>\n");
        return;
    }
    html_print(h,
               "<th class=\"document\">%s</th><th class=\"text\">%s</th><th class=\"name\">%s</th>",
               kind == FAULT_SHORTCUT ? "Example" : "Document", s->text, s->label);
    if (s->other)
        html_print(h, "<th class=\"name\">%s</th>", s->other);
    if (s->score)
        html_print(h, "<th>%s</th>", s->score);
    html_put(h, "</tr></thead>\n");
}

/* The table's rows are the audit's faults, so `first` and `end` serve both. */
static void show_rows(html *h, const audit *a, const termsift_table *table, size_t first,
                      size_t end)
{
    enum { UNFOLDED = 10 };
    fault_kind kind = a->faults.items[first].kind;
    double longest = kind == FAULT_DRIFT ? largest_share(a, first, end) : 0;
    size_t exhibits = 0;
    for (size_t row = first; row < end; row++)
        exhibits += number_at(table, row, AUDIT_EXHIBIT) > 0;
    begin_table(h, kind);
    for (size_t row = first; row < end; row++) {
        if (number_at(table, row, AUDIT_EXHIBIT) == 0)
            continue;
        if (kind == FAULT_DRIFT)
            show_drifting_term(h, a, &a->faults.items[row], longest);
        else
            show_exhibit(h, table, row, kind);
    }
    html_put(h, "</table>\n");
    if (exhibits > UNFOLDED)
        html_print(h,
                   "<p class=\"unfold\"><label><input type=\"checkbox\"> Show %s %zu</label></p>",
                   exhibits == MOST_EXHIBITS ? "the worst" : "all", exhibits);
    if (exhibits == MOST_EXHIBITS && end - first > exhibits)
        html_print(h, "<p class=\"note\">The command's table has all %s.</p>",
                   counted(end - first, "row").text);
}

bool write_audit_page(task *t, const provenance *from, const audit *a, const termsift_table *table,
                      output_file *file)
{
    html page = {.task = t};
    html *h = &page;
    begin_page_about(h, "What is wrong with the data?", from);
    html_use_style(h, asset_audit_css);
    show_counts(h, a);
    size_t first = 0;
    for (fault_kind kind = 0; kind < FAULT_KINDS; first += a->counts[kind++]) {
        buffer finding = {0};
        if (!is_looked_for(a, kind))
            continue;
        if (!describe_faults(t, a, kind, &finding))
            return false;
        html_print(h, "<section id=\"%s\"><h2>%s</h2>\n<p>%s</p>\n", fault_names[kind],
                   sections[kind].title,
                   finding.count ? html_escaped(h, buffer_slice(&finding)) : "None.");
        if (a->counts[kind])
            show_rows(h, a, table, first, first + a->counts[kind]);
        html_put(h, "</section>\n");
    }
    html_print(h, "<h2>Data and settings</h2>\n<dl><dt>Read</dt><dd>%s in %s",
               counted(a->training_rows, "document").text,
               counted(strings_count(&a->words.class_names), "class").text);
    describe_source(h, from);
    if (test_rows_of(a))
        html_print(h, " The test set has %s.", counted(test_rows_of(a), "document").text);
    html_put(h, " This page quotes from them.</dd>\n");
    describe_terms(h, &a->words.settings);
    describe_options(h, from);
    return html_save(h, file);
}
