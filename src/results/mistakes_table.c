/* The table of `test --errors`: a row for each wrong answer, the surest first. */
#include "results/classifier_tables.h"
#include "results/document_tables.h"
#include "table/terminal.h"
#include "text/passage.h"

static bool add_mistake(task *t, termsift_table *table, const test_result *result,
                        const tested_document *d, buffer *line)
{
    const mistake *m = d->mistake;
    const string_list *names = &result->class_names;
    line->count = 0;
    return add_document_name(t, table, m->name, d->record + 1) &&
           add_labels(t, table, names, d->classes, d->class_count) &&
           add_labels(t, table, names, d->given.labels, d->given.label_count) &&
           (!result->model->calibration.is_multilabel ||
            add_labels(t, table, names, &m->class, 1)) &&
           table_add(t, table, m->probability) && append_on_one_line(t, line, m->text) &&
           table_add_text(t, table, slice_trim(buffer_slice(line))) &&
           add_explanation(t, table, slice_of(""), m->reasons, m->reason_count) &&
           add_labels(t, table, names, &m->rival, m->rival != NO_ID) &&
           end_document_row(t, table, m->kept);
}

termsift_table *mistakes_table(task *t, const test_result *result)
{
    const tested_documents *documents = &result->documents;
    termsift_table *table =
        table_start(t, show_aligned_columns, 0, {"document", TERMSIFT_TEXT},
                    {"actual", TERMSIFT_TEXT}, {"predicted", TERMSIFT_TEXT},
                    {result->model->calibration.is_multilabel ? "about" : NULL, TERMSIFT_TEXT},
                    {"probability", TERMSIFT_REAL}, {"text", TERMSIFT_TEXT},
                    {"explanation", TERMSIFT_TEXT}, {"rival", TERMSIFT_TEXT});
    if (!table || !add_kept_columns(t, table, &documents->kept_names))
        return NULL;
    buffer line = {0};
    const keyed_array *order = &result->mistakes;
    for (size_t i = 0; i < order->count; i++)
        if (!add_mistake(t, table, result, &documents->all.items[order->items[i].value], &line))
            return NULL;
    return table;
}
