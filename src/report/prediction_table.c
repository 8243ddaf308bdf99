#include "report/prediction_table.h"

#include "query/overrule.h"
#include "report/document_rows.h"

typedef struct predicting {
    overruler overruler;
    buffer explanation;
} predicting;

static bool open_predicting(task *t, void *context, void **state)
{
    predicting *p;
    if (!NEW(t, p, 1))
        return false;
    *state = p;
    return overruler_init(t, &p->overruler, context);
}

static void close_predicting(void *state)
{
    overruler_finish(&((predicting *)state)->overruler);
}

/* A rule's explanation is the passage that it matched. */
static bool add_explanation(task *t, predicting *p, const ruling *r, termsift_table *rows)
{
    reason reasons[MOST_REASONS];
    size_t count;
    slice where;
    if (r->rule != NO_ID)
        return matched_passage(t, &p->overruler.matcher, r->rule, &where) &&
               table_add_text(t, rows, where);
    if (!find_reasons(t, &p->overruler.labeller, r->class, reasons, &count))
        return false;
    p->explanation.count = 0;
    for (size_t i = 0; i < count; i++)
        if (!buffer_print(t, &p->explanation, "%s%s %+.3g", i ? "; " : "", reasons[i].term.data,
                          reasons[i].contribution))
            return false;
    return table_add_text(t, rows, buffer_slice(&p->explanation));
}

static bool begin_prediction(task *t, const document *d, const ruling *r, termsift_table *rows)
{
    return begin_row(t, rows, d) && table_add_text(t, rows, r->label) &&
           table_add(t, rows, r->probability);
}

static bool make_rows(task *t, void *state, const document *d, text_faults *faults,
                      termsift_table *rows)
{
    const termsift_options *o = t->job->options;
    predicting *p = state;
    const verdict *v = &p->overruler.labeller.verdict;
    if (!find_rulings(t, &p->overruler, d, faults))
        return false;
    for (size_t i = 0; i < p->overruler.rulings.count; i++) {
        const ruling *r = &p->overruler.rulings.items[i];
        if (!begin_prediction(t, d, r, rows) ||
            (p->overruler.overruling->has_rules &&
             !table_add_text(t, rows, slice_of(r->rule == NO_ID ? "model" : "rule"))) ||
            (o->scores &&
             !table_add(t, rows, r->rule == NO_ID ? v->scores[r->class] : r->probability)) ||
            (o->explain && !add_explanation(t, p, r, rows)))
            return false;
        for (uint32_t c = 0; o->wide && c < v->calibration->classes; c++)
            if (!table_add(t, rows, probability_of(v, c)))
                return false;
        if (!end_row(t, rows, d->kept))
            return false;
    }
    return true;
}

static bool make_reason_rows(task *t, void *state, const document *d, text_faults *faults,
                             termsift_table *rows)
{
    overruler *room = &((predicting *)state)->overruler;
    if (!find_rulings(t, room, d, faults))
        return false;
    for (const ruling *r = room->rulings.items; r < room->rulings.items + room->rulings.count;
         r++) {
        reason reasons[MOST_REASONS] = {{slice_of(""), 0}};
        size_t count = 0;
        if (r->rule == NO_ID && !find_reasons(t, &room->labeller, r->class, reasons, &count))
            return false;
        for (size_t i = 0; i < MAX(count, 1); i++)
            if (!begin_prediction(t, d, r, rows) || !table_add_text(t, rows, reasons[i].term) ||
                !table_add(t, rows, reasons[i].contribution) || !end_row(t, rows, d->kept))
                return false;
    }
    return true;
}

bool predict_documents(task *t, const termsift_model *m, const termsift_data *data,
                       table_writer *writer, termsift_table **table)
{
    const termsift_options *o = t->job->options;
    overruling shared;
    ARRAY(table_column) columns = {0};
    if (!overruling_init(t, &shared, m) ||
        !array_push(t, &columns, (table_column){"label", TERMSIFT_TEXT}) ||
        !array_push(t, &columns, (table_column){"probability", TERMSIFT_REAL}) ||
        (shared.has_rules && !array_push(t, &columns, (table_column){"source", TERMSIFT_TEXT})) ||
        (o->scores && !array_push(t, &columns, (table_column){"score", TERMSIFT_REAL})) ||
        (o->explain && !array_push(t, &columns, (table_column){"explanation", TERMSIFT_TEXT})))
        return false;
    for (size_t c = 0; o->wide && c < m->calibration.classes; c++) {
        buffer name = {0};
        if (!buffer_print(t, &name, "p_%s", strings_at(&m->class_names, c).data) ||
            !array_push(t, &columns, (table_column){name.items, TERMSIFT_REAL}))
            return false;
    }
    row_maker maker = {&shared,         columns.items,    columns.count, LABELS_IGNORED,
                       open_predicting, close_predicting, make_rows};
    return make_document_rows(t, data, &maker, writer, table);
}

bool explain_documents(task *t, const termsift_model *m, const termsift_data *data,
                       table_writer *writer, termsift_table **table)
{
    static const table_column columns[] = {{"label", TERMSIFT_TEXT},
                                           {"probability", TERMSIFT_REAL},
                                           {"term", TERMSIFT_TEXT},
                                           {"contribution", TERMSIFT_REAL}};
    overruling shared;
    row_maker maker = {&shared,         columns,          COUNT_OF(columns), LABELS_IGNORED,
                       open_predicting, close_predicting, make_reason_rows};
    return overruling_init(t, &shared, m) && make_document_rows(t, data, &maker, writer, table);
}
