#include "report/model_table.h"

#include "base/wording.h"
#include "report/escape.h"
#include "report/terminal.h"
#include "select/top.h"

enum { CLASS, RANK, TERM, WEIGHT };
enum { USUAL_TOP = 10, BAR_WIDTH = 24, WIDEST_TERM = 32 };

static void show_settings(terminal *out, const termsift_table *settings)
{
    buffer words = {0};
    for (size_t c = 0; c < termsift_table_columns(settings); c++) {
        const char *text = termsift_table_text(settings, 0, c);
        out->failed |=
            !append_shown(out->task, &words, slice_of(termsift_table_column_name(settings, c))) ||
            !buffer_print(out->task, &words, "=") ||
            !(text ? append_shown(out->task, &words, slice_of(text))
                   : append_number(out->task, &words, termsift_table_number(settings, 0, c))) ||
            !buffer_print(out->task, &words, " ");
    }
    terminal_note(out, buffer_slice(&words), STYLE_DIM);
}

static void show_model(terminal *out, const termsift_table *table)
{
    size_t rows = termsift_table_rows(table);
    size_t width = 0;
    double largest = 0;
    for (size_t row = 0; row < rows; row++) {
        width = MAX(width, MIN(display_width(text_at(table, row, TERM)), WIDEST_TERM));
        largest = fmax(largest, number_at(table, row, WEIGHT));
    }
    terminal_paragraph(out, buffer_slice(&table->summary), 0);
    terminal_end_line(out);
    show_settings(out, termsift_table_part(table, "settings"));
    for (size_t row = 0; row < rows; row++) {
        slice class = text_at(table, row, CLASS);
        if (number_at(table, row, RANK) == 1) {
            terminal_print(out, "\n");
            terminal_style(out, STYLE_BOLD);
            terminal_cell(out, class, display_width(class), ALIGN_LEFT);
            terminal_style(out, STYLE_PLAIN);
            terminal_end_line(out);
        }
        terminal_print(out, "%3.0f  ", number_at(table, row, RANK));
        terminal_cell(out, text_at(table, row, TERM), width, ALIGN_LEFT);
        terminal_print(out, " %#9.3g ", number_at(table, row, WEIGHT));
        terminal_style(out, STYLE_FOR);
        terminal_bar(out, number_at(table, row, WEIGHT) / largest, BAR_WIDTH, false);
        terminal_style(out, STYLE_PLAIN);
        terminal_end_line(out);
    }
}

static bool add_facts(task *t, termsift_table *table, const termsift_model *m)
{
    static const table_column columns[] = {
        {"classifier", TERMSIFT_TEXT},     {"terms", TERMSIFT_INTEGER},
        {"documents", TERMSIFT_INTEGER},   {"stored_weights", TERMSIFT_INTEGER},
        {"multi_label", TERMSIFT_INTEGER}, {"calibrated", TERMSIFT_INTEGER}};
    const calibration *c = &m->calibration;
    size_t weights = weight_table_nonzeros(&m->classifier.predictor.weights);
    termsift_table *part = table_add_part(t, table, "model", PART_KEYS, columns, COUNT_OF(columns));
    return part && table_add_text(t, part, slice_of(m->learner->name)) &&
           table_add(t, part, (double)m->classifier.features, (double)m->documents, (double)weights,
                     c->is_multilabel, c->is_fitted) &&
           buffer_print(t, &table->summary, "%s, trained on %s: %s (%s a document), %s, %s; %s.",
                        m->learner->name, counted(m->documents, "document").text,
                        counted(c->classes, "class").text, c->is_multilabel ? "several" : "one",
                        counted(m->classifier.features, "term").text,
                        counted(weights, "weight").text,
                        c->is_fitted ? "calibrated" : "not calibrated");
}

static bool add_setting(task *t, termsift_table *part, const char *name, slice value)
{
    double number;
    return parse_real(value, &number) && fabs(number) < 0x1p53
               ? table_set_number(t, part, name, TERMSIFT_REAL, number)
               : table_set_text(t, part, name, value);
}

static bool add_settings(task *t, termsift_table *table, const termsift_model *m)
{
    static const char *const of_terms[] = {SETTING_OPTIONS};
    const text_settings *s = &m->settings;
    termsift_table *part = table_add_part(t, table, "settings", PART_OBJECT, NULL, 0);
    if (!part || !table_set_text(t, part, "input", slice_of(s->is_vectors ? "vectors" : "text")))
        return false;
    for (size_t i = 0; i < COUNT_OF(of_terms) && !s->is_vectors; i++) {
        buffer value = {0};
        if (!setting_print(t, s, of_terms[i], &value) ||
            !add_setting(t, part, of_terms[i], buffer_slice(&value)))
            return false;
    }
    if (!s->is_vectors && !table_set_number(t, part, "stopwords", TERMSIFT_INTEGER,
                                            (double)strings_count(&s->stopwords)))
        return false;
    for (size_t i = 0; i < strings_count(&m->setting_names); i++)
        if (!add_setting(t, part, strings_at(&m->setting_names, i).data,
                         strings_at(&m->setting_values, i)))
            return false;
    return true;
}

/* `squares` are those of each class's weights. Among several pairs a class has no one boundary. */
static bool add_classes(task *t, termsift_table *table, const termsift_model *m,
                        const double *squares)
{
    static const table_column columns[] = {{"class", TERMSIFT_TEXT},
                                           {"documents", TERMSIFT_INTEGER}};
    const predictor *p = &m->classifier.predictor;
    const calibration *c = &m->calibration;
    bool has_bias = p->kind != UNITS_NEIGHBOURS && (!p->by_pairs || p->classes == 2);
    bool has_margin = has_bias && p->kind == UNITS_LINEAR &&
                      m->learner->traits & LEARNER_HAS_MARGIN && m->learner != &nbsvm_learner &&
                      !model_is_joint(m);
    termsift_table *part =
        table_add_part(t, table, "classes", PART_ROWS, columns, COUNT_OF(columns));
    if (!part || (has_bias && !table_add_column(t, part, "bias", TERMSIFT_REAL)) ||
        (has_margin && !table_add_column(t, part, "margin", TERMSIFT_REAL)) ||
        (c->is_multilabel && !table_add_column(t, part, "threshold", TERMSIFT_REAL)))
        return false;
    for (size_t i = 0; i < c->classes; i++)
        if (!table_add_text(t, part, strings_at(&m->class_names, i)) ||
            !table_add(t, part, m->class_sizes[i]) ||
            (has_bias && !table_add(t, part,
                                    !p->by_pairs ? p->biases[i]
                                    : i          ? p->biases[0]
                                                 : -p->biases[0])) ||
            (has_margin && !table_add(t, part, finite_ratio(2, sqrt(squares[i])))) ||
            (c->is_multilabel && !table_add(t, part, c->thresholds[i])))
            return false;
    return true;
}

static void weigh_feature(const termsift_model *m, scoring *s, uint32_t feature_id)
{
    size_t classes = m->calibration.classes;
    score_feature(s, feature_id);
    double mean = 0;
    for (size_t c = 0; c < classes; c++) {
        if (s->predictor->kind == UNITS_NEIGHBOURS)
            s->scores[c] /= m->class_sizes[c];
        mean += s->scores[c] / (double)classes;
    }
    if (m->learner->traits & LEARNER_DESCRIBES_CLASSES && !m->calibration.is_multilabel)
        for (size_t c = 0; c < classes; c++)
            s->scores[c] -= mean;
}

static bool add_heaviest(task *t, termsift_table *table, const termsift_model *m, double *squares)
{
    size_t classes = m->calibration.classes;
    size_t wanted = t->job->options->top ? t->job->options->top : USUAL_TOP;
    scoring s;
    top_terms *tops;
    string_list sorted = {0};
    uint32_t *places; /* in byte order, which settles ties */
    if (!scoring_init(t, &s, &m->classifier.predictor) || !NEW(t, tops, classes) ||
        !strings_sorted_copy(t, &m->terms.list, NULL, &sorted, &places))
        return false;
    for (size_t c = 0; c < classes; c++)
        if (!top_begin(t, &tops[c], MIN(wanted, m->classifier.features)))
            return false;
    for (uint32_t f = 0; f < m->classifier.features; f++) {
        weigh_feature(m, &s, f);
        for (size_t c = 0; c < classes; c++) {
            squares[c] += s.scores[c] * s.scores[c];
            if (s.scores[c] > 0)
                top_offer(&tops[c], (ranked){s.scores[c], places[f]});
        }
    }
    for (size_t c = 0; c < classes; c++) {
        top_finish(&tops[c]);
        for (size_t i = 0; i < tops[c].heap.count; i++)
            if (!table_add_text(t, table, strings_at(&m->class_names, c)) ||
                !table_add(t, table, (double)i + 1) ||
                !table_add_text(t, table, strings_at(&sorted, tops[c].heap.items[i].term)) ||
                !table_add(t, table, tops[c].heap.items[i].merit))
                return false;
    }
    return true;
}

termsift_table *model_table(task *t, const termsift_model *m)
{
    static const table_column columns[] = {{"class", TERMSIFT_TEXT},
                                           {"rank", TERMSIFT_INTEGER},
                                           {"term", TERMSIFT_TEXT},
                                           {"weight", TERMSIFT_REAL}};
    static const table_kind kind = {columns, COUNT_OF(columns), 0, show_model};
    termsift_table *table = table_new(t, &kind);
    double *squares;
    if (!table || !NEW(t, squares, m->calibration.classes))
        return NULL;
    table->rows_key = "weights";
    return add_facts(t, table, m) && add_settings(t, table, m) &&
                   add_heaviest(t, table, m, squares) && add_classes(t, table, m, squares)
               ? table
               : NULL;
}
