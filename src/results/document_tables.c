#include "results/document_tables.h"

#include "table/class_order.h"
#include "table/escape.h"
#include "table/terminal.h"
#include "text/passage.h"

bool add_labels(task *t, termsift_table *table, const string_list *names, const uint32_t *classes,
                size_t count)
{
    bool ok = table_begin_text(t, table);
    for (size_t i = 0; ok && i < count; i++)
        ok = buffer_append(t, &table->texts, slice_of(i ? "; " : "")) &&
             buffer_append(t, &table->texts, strings_at(names, classes[i]));
    return ok && table_end_text(t, table);
}

bool add_document_name(task *t, termsift_table *table, slice name, uint64_t number)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%llu", (unsigned long long)number);
    return table_add_text(t, table, name.size ? name : slice_of(digits));
}

termsift_table *search_table(task *t, const findings *found)
{
    termsift_table *table = table_start(t, show_aligned_columns, 0, {"rank", TERMSIFT_INTEGER},
                                        {"document", TERMSIFT_TEXT}, {"score", TERMSIFT_REAL},
                                        {"passage", TERMSIFT_TEXT});
    if (!table || !add_kept_columns(t, table, &found->kept_names))
        return NULL;
    for (size_t i = 0; i < found->documents.count; i++) {
        const found_document *d = &found->documents.items[i];
        if (!table_add(t, table, (double)i + 1) ||
            !add_document_name(t, table, d->name, d->record) || !table_add(t, table, d->score) ||
            !table_add_text(t, table, d->text) || !end_document_row(t, table, d->kept))
            return NULL;
    }
    return table;
}

/* Several labels are written as a list, so that a copy of the cell can serve as the label. */
static bool add_guess(task *t, termsift_table *guesses, slice labels)
{
    labels.size--;
    if (!slice_has(labels, '\0'))
        return table_add_text(t, guesses, labels);
    bool ok = table_begin_text(t, guesses);
    const char *before = "[";
    for (slice one; ok && slice_split(&labels, '\0', &one); before = ", ")
        ok = buffer_append(t, &guesses->texts, slice_of(before)) &&
             append_json(t, &guesses->texts, one);
    return ok && array_push(t, &guesses->texts, ']') && table_end_text(t, guesses);
}

static bool add_guesses_part(task *t, termsift_table *table, const findings *found)
{
    termsift_table *part =
        table_add_part(t, table, "guesses", PART_ROWS, COLUMNS({"guess", TERMSIFT_TEXT}));
    for (size_t i = 0; part && i < found->documents.count; i++)
        if (!add_guess(t, part, found->documents.items[i].guess))
            return false;
    return part != NULL;
}

static bool add_classes_part(task *t, termsift_table *table, const string_list *classes)
{
    keyed_array order = {0};
    for (size_t i = 0; i < strings_count(classes); i++)
        if (!array_push(t, &order, (keyed){class_key(strings_at(classes, i)), i}))
            return false;
    termsift_table *part =
        table_add_part(t, table, "classes", PART_ROWS, COLUMNS({"class", TERMSIFT_TEXT}));
    bool ok = part && keyed_array_sort(t, &order);
    for (size_t i = 0; ok && i < order.count; i++)
        ok = table_add_text(t, part, strings_at(classes, order.items[i].value));
    return ok;
}

termsift_table *suggestion_table(task *t, const findings *found, const string_list *classes)
{
    termsift_table *table = table_start(t, show_aligned_columns, 0, {"document", TERMSIFT_TEXT},
                                        {"label", TERMSIFT_TEXT}, {"text", TERMSIFT_TEXT});
    if (!table || !add_kept_columns(t, table, &found->kept_names))
        return NULL;
    if (!add_guesses_part(t, table, found) || !add_classes_part(t, table, classes))
        return NULL;
    table->is_for_spreadsheet = true;
    buffer line = {0};
    for (size_t i = 0; i < found->documents.count; i++, line.count = 0) {
        const found_document *d = &found->documents.items[i];
        if (!add_document_name(t, table, d->name, d->record) ||
            !table_add_text(t, table, slice_of("")) || !append_on_one_line(t, &line, d->text) ||
            !table_add_text(t, table, slice_trim(buffer_slice(&line))) ||
            !end_document_row(t, table, d->kept))
            return NULL;
    }
    return table;
}

static bool shows_confidence(const prediction_plan *plan, prediction_view view)
{
    return view.scores && plan->model->rejection.has_threshold;
}

static size_t late_columns(const prediction_plan *plan, prediction_view view)
{
    return (size_t)view.explain + shows_confidence(plan, view);
}

bool prediction_columns(task *t, const prediction_plan *plan, prediction_view view,
                        row_maker *maker)
{
    ARRAY(table_column) columns = {0};
    if (!array_push(t, &columns, (table_column){"label", TERMSIFT_TEXT}) ||
        !array_push(t, &columns, (table_column){"probability", TERMSIFT_REAL}) ||
        (plan->tree.levels &&
         !array_push(t, &columns, (table_column){"likeliest", TERMSIFT_TEXT})) ||
        (plan->has_rules && !array_push(t, &columns, (table_column){"source", TERMSIFT_TEXT})) ||
        (view.scores && !array_push(t, &columns, (table_column){"score", TERMSIFT_REAL})) ||
        (view.explain && !array_push(t, &columns, (table_column){"explanation", TERMSIFT_TEXT})))
        return false;
    for (size_t c = 0; view.wide && c < plan->model->calibration.classes; c++) {
        buffer name = {0};
        if (!buffer_print(t, &name, CLASS_COLUMN_PREFIX "%s",
                          strings_at(&plan->model->class_names, c).data) ||
            !array_push(t, &columns, (table_column){name.items, TERMSIFT_REAL}))
            return false;
    }
    if ((view.explain && !array_push(t, &columns, (table_column){"rival", TERMSIFT_TEXT})) ||
        (shows_confidence(plan, view) &&
         !array_push(t, &columns, (table_column){"confidence", TERMSIFT_REAL})))
        return false;
    maker->columns = columns.items;
    maker->column_count = columns.count;
    maker->late_columns = late_columns(plan, view);
    return true;
}

void reason_columns(row_maker *maker)
{
    static const table_column columns[] = {{"label", TERMSIFT_TEXT},
                                           {"probability", TERMSIFT_REAL},
                                           {"term", TERMSIFT_TEXT},
                                           {"contribution", TERMSIFT_REAL},
                                           {"rival", TERMSIFT_TEXT}};
    maker->columns = columns;
    maker->column_count = COUNT_OF(columns);
    maker->late_columns = 1;
}

static bool begin_prediction(task *t, termsift_table *rows, const document *d,
                             const assigned_label *label)
{
    return begin_document_row(t, rows, d) && table_add_text(t, rows, label->label) &&
           table_add(t, rows, label->probability);
}

bool add_explanation(task *t, termsift_table *rows, slice quoted, const reason *reasons,
                     size_t count)
{
    bool ok = table_begin_text(t, rows) && buffer_append(t, &rows->texts, quoted);
    for (size_t i = 0; ok && i < count; i++)
        ok = buffer_print(t, &rows->texts, "%s%.*s %+.3g", i ? "; " : "", (int)reasons[i].term.size,
                          reasons[i].term.data, reasons[i].contribution);
    return ok && table_end_text(t, rows);
}

bool add_prediction_row(task *t, termsift_table *rows, const document *d, prediction_view view,
                        const prediction_worker *w, const assigned_label *label,
                        const label_evidence *why)
{
    const prediction *p = &w->labeller.prediction;
    bool is_by_rule = label->rule != NO_ID;
    if (!begin_prediction(t, rows, d, label) ||
        (w->plan->tree.levels &&
         !table_add_text(t, rows,
                         is_by_rule ? label->label
                                    : strings_at(&w->plan->model->class_names, label->class))) ||
        (w->plan->has_rules && !table_add_text(t, rows, slice_of(is_by_rule ? "rule" : "model"))) ||
        (view.scores &&
         !table_add(t, rows, is_by_rule ? label->probability : p->scores.of[label->class])) ||
        (view.explain && !add_explanation(t, rows, why->passage, why->reasons, why->reason_count)))
        return false;
    for (uint32_t c = 0; view.wide && c < p->calibration->classes; c++)
        if (!table_add(t, rows, probability_of(p, c)))
            return false;
    float confidence = w->labeller.judgement.confidence;
    return add_kept_cells(t, rows, d->attributes.kept, late_columns(w->plan, view)) &&
           (!view.explain || table_add_text(t, rows, why->rival)) &&
           (!shows_confidence(w->plan, view) ||
            table_add(t, rows, isfinite(confidence) && !is_by_rule ? confidence : NAN));
}

bool add_reason_rows(task *t, termsift_table *rows, const document *d, const assigned_label *label,
                     const label_evidence *why)
{
    for (size_t i = 0; i < MAX(why->reason_count, 1); i++) {
        reason one = why->reason_count ? why->reasons[i] : (reason){slice_of(""), 0};
        if (!begin_prediction(t, rows, d, label) || !table_add_text(t, rows, one.term) ||
            !table_add(t, rows, one.contribution) ||
            !add_kept_cells(t, rows, d->attributes.kept, 1) || !table_add_text(t, rows, why->rival))
            return false;
    }
    return true;
}
