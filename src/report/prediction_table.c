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
static bool make_rows(task *t, void *state, const document *d, text_faults *faults,
                      termsift_table *rows)
{
    const termsift_options *o = t->job->options;
    predicting *p = state;
    const verdict *v = &p->labeller.verdict;
    if (!label_document(t, &p->labeller, &p->prediction->answering, d, faults))
        return false;
    for (size_t i = 0; i < MAX(v->labels.count, 1); i++) {
        uint32_t class = v->labels.count ? v->labels.items[i] : v->best;
        slice label = strings_at(&p->prediction->model->class_names, class);
        if (!begin_row(t, rows, d) ||
            !table_add_text(t, rows, v->labels.count ? label : slice_of("")) ||
            !table_add(t, rows, probability_of(v, class)) ||
            (o->scores && !table_add(t, rows, v->scores[class])) ||
            (o->explain && !add_explanation(t, p, class, rows)) || !end_row(t, rows, d))
            return false;
    }
    return true;
}

bool predict_documents(task *t, const termsift_model *m, const termsift_data *data,
                       table_writer *writer, termsift_table **table)
{
    const termsift_options *o = t->job->options;
    prediction p = {.model = m};
    table_column columns[4] = {{"label", TERMSIFT_TEXT}, {"probability", TERMSIFT_REAL}};
    row_maker maker = {&p,       columns, 2, LABELS_IGNORED, open_predicting, close_predicting,
                       make_rows};
    if (o->scores)
        columns[maker.column_count++] = (table_column){"score", TERMSIFT_REAL};
    if (o->explain)
        columns[maker.column_count++] = (table_column){"explanation", TERMSIFT_TEXT};
    return model_check_options(t, m) && answering_from_options(t, m->learner, &p.answering) &&
           make_document_rows(t, data, &maker, writer, table);
}
