#include "report/prediction_table.h"

#include "classify/labeller.h"
#include "report/document_rows.h"

typedef struct prediction {
    const termsift_model *model;
    answering answering;
} prediction;

typedef struct predicting {
    const prediction *prediction;
    labeller labeller;
    buffer explanation;
} predicting;

static bool open_predicting(task *t, void *context, void **state)
{
    predicting *p;
    if (!NEW(t, p, 1))
        return false;
    *state = p;
    p->prediction = context;
    return labeller_init(t, &p->labeller, p->prediction->model);
}

static void close_predicting(void *state)
{
    labeller_finish(&((predicting *)state)->labeller);
}

static bool add_explanation(task *t, predicting *p, uint32_t class, termsift_table *rows)
{
    reason reasons[MOST_REASONS];
    size_t count;
    if (!find_reasons(t, &p->labeller, class, reasons, &count))
        return false;
    p->explanation.count = 0;
    for (size_t i = 0; i < count; i++)
        if (!buffer_print(t, &p->explanation, "%s%s %+.3g", i ? "; " : "", reasons[i].term.data,
                          reasons[i].contribution))
            return false;
    return table_add_text(t, rows, buffer_slice(&p->explanation));
}

/* A document without a label has one row, with the figures of the likeliest class. */
static uint32_t class_of_row(const verdict *v, size_t row)
{
    return v->labels.count ? v->labels.items[row] : v->best;
}

static bool begin_prediction(task *t, const predicting *p, const document *d, uint32_t class,
                             termsift_table *rows)
{
    const verdict *v = &p->labeller.verdict;
    slice label = strings_at(&p->prediction->model->class_names, class);
    return begin_row(t, rows, d) &&
           table_add_text(t, rows, v->labels.count ? label : slice_of("")) &&
           table_add(t, rows, probability_of(v, class));
}

static bool make_rows(task *t, void *state, const document *d, text_faults *faults,
                      termsift_table *rows)
{
    const termsift_options *o = t->job->options;
    predicting *p = state;
    const verdict *v = &p->labeller.verdict;
    if (!label_document(t, &p->labeller, &p->prediction->answering, d, faults))
        return false;
    for (size_t i = 0; i < MAX(v->labels.count, 1); i++) {
        uint32_t class = class_of_row(v, i);
        if (!begin_prediction(t, p, d, class, rows) ||
            (o->scores && !table_add(t, rows, v->scores[class])) ||
            (o->explain && !add_explanation(t, p, class, rows)))
            return false;
        for (uint32_t c = 0; o->wide && c < v->calibration->classes; c++)
            if (!table_add(t, rows, probability_of(v, c)))
                return false;
        if (!end_row(t, rows, d))
            return false;
    }
    return true;
}

static bool make_reason_rows(task *t, void *state, const document *d, text_faults *faults,
                             termsift_table *rows)
{
    predicting *p = state;
    const verdict *v = &p->labeller.verdict;
    if (!label_document(t, &p->labeller, &p->prediction->answering, d, faults))
        return false;
    for (size_t i = 0; i < MAX(v->labels.count, 1); i++) {
        reason reasons[MOST_REASONS] = {{slice_of(""), 0}};
        size_t count;
        if (!find_reasons(t, &p->labeller, class_of_row(v, i), reasons, &count))
            return false;
        for (size_t r = 0; r < MAX(count, 1); r++)
            if (!begin_prediction(t, p, d, class_of_row(v, i), rows) ||
                !table_add_text(t, rows, reasons[r].term) ||
                !table_add(t, rows, reasons[r].contribution) || !end_row(t, rows, d))
                return false;
    }
    return true;
}

static bool run_maker(task *t, const termsift_model *m, const termsift_data *data, row_maker maker,
                      table_writer *writer, termsift_table **table)
{
    prediction p = {.model = m};
    maker.context = &p;
    maker.labels = LABELS_IGNORED;
    maker.open = open_predicting;
    maker.close = close_predicting;
    return answering_from_options(t, m, &p.answering) &&
           make_document_rows(t, data, &maker, writer, table);
}

bool predict_documents(task *t, const termsift_model *m, const termsift_data *data,
                       table_writer *writer, termsift_table **table)
{
    const termsift_options *o = t->job->options;
    ARRAY(table_column) columns = {0};
    if (!model_check_options(t, m) ||
        !array_push(t, &columns, (table_column){"label", TERMSIFT_TEXT}) ||
        !array_push(t, &columns, (table_column){"probability", TERMSIFT_REAL}) ||
        (o->scores && !array_push(t, &columns, (table_column){"score", TERMSIFT_REAL})) ||
        (o->explain && !array_push(t, &columns, (table_column){"explanation", TERMSIFT_TEXT})))
        return false;
    for (size_t c = 0; o->wide && c < m->calibration.classes; c++) {
        buffer name = {0};
        if (!buffer_print(t, &name, "p_%s", strings_at(&m->class_names, c).data) ||
            !array_push(t, &columns, (table_column){name.items, TERMSIFT_REAL}))
            return false;
    }
    row_maker maker = {
        .columns = columns.items, .column_count = columns.count, .make_rows = make_rows};
    return run_maker(t, m, data, maker, writer, table);
}

bool explain_documents(task *t, const termsift_model *m, const termsift_data *data,
                       termsift_table **table)
{
    static const table_column columns[] = {{"label", TERMSIFT_TEXT},
                                           {"probability", TERMSIFT_REAL},
                                           {"term", TERMSIFT_TEXT},
                                           {"contribution", TERMSIFT_REAL}};
    row_maker maker = {
        .columns = columns, .column_count = COUNT_OF(columns), .make_rows = make_reason_rows};
    return model_check_options(t, m) && run_maker(t, m, data, maker, NULL, table);
}
