/* The jobs that give a model's decision values, and the weights behind them. */
#include "classify/decision.h"

#include "api/matrix.h"
#include "api/requests.h"
#include "classify/labeller.h"
#include "table/document_rows.h"

typedef struct decision_job {
    const termsift_model *model;
    const double *boundaries;
} decision_job;

static bool init_worker(task *t, void *context, void *state)
{
    return labeller_init(t, state, ((const decision_job *)context)->model);
}

static void close_worker(void *state)
{
    labeller_finish(state);
}

static bool make_row(task *t, void *context, void *state, const document *d, text_faults *faults,
                     termsift_table *rows)
{
    const decision_job *j = context;
    labeller *l = state;
    bool ok =
        label_document(t, l, &(answer_policy){0}, d, faults) && begin_document_row(t, rows, d);
    for (size_t c = 0; ok && c < j->model->calibration.classes; c++)
        ok = table_add(t, rows, own_score(j->model, l->scoring.scores.of, c) - j->boundaries[c]);
    return ok && end_document_row(t, rows, d->attributes.kept);
}

static bool run_decide(task *t, call *c)
{
    decision_job j = {.model = c->model};
    table_column *columns;
    if (!check_model_options(t, c) || !(j.boundaries = find_boundaries(t, c->model)) ||
        !NEW(t, columns, c->model->calibration.classes))
        return false;
    for (size_t i = 0; i < c->model->calibration.classes; i++) {
        buffer name = {0};
        if (!buffer_print(t, &name, "d_%s", strings_at(&c->model->class_names, i).data))
            return false;
        columns[i] = (table_column){name.items, TERMSIFT_REAL};
    }
    row_maker maker = {.context = &j,
                       .columns = columns,
                       .column_count = c->model->calibration.classes,
                       .labels = LABELS_IGNORED,
                       .state_size = sizeof(labeller),
                       .init = init_worker,
                       .close = close_worker,
                       .make_rows = make_row};
    return return_table(t, c, make_document_rows(t, &c->input, &maker, NULL));
}

termsift_status termsift_decision_values(const termsift_model *model, const termsift_data *data,
                                         const termsift_options *options, termsift_table **result,
                                         termsift_error *error)
{
    return run_job(run_decide, (call){"predict", options, data, model, .table = result}, error);
}

static bool run_weights(task *t, call *c)
{
    sparse_rows rows;
    return c->model ? linear_weights(t, c->model, &rows) && return_matrix(t, c, rows, NULL)
                    : fail_usage(t, "the model is NULL");
}

termsift_status termsift_model_weights(const termsift_model *model, const termsift_options *options,
                                       termsift_matrix **result, termsift_error *error)
{
    return run_job(run_weights, (call){"inspect", options, .model = model, .matrix = result},
                   error);
}
