#include "sample_rounds.h"

typedef struct worker {
    message_visitor *visit;
    void *context;
    termsift_options *options;
    termsift_data *data;
    slice lot, answer;
    termsift_error error;
} worker;

int keep_message(void *kept, size_t index, const void *bytes, size_t size)
{
    (void)index;
    free_slice(*(slice *)kept);
    *(slice *)kept = exact_copy((slice){bytes, size});
    return 0;
}

static int run_round(void *user, termsift_round round, const void *request, size_t request_size,
                     const void **answer, size_t *answer_size)
{
    worker *w = user;
    bool solves = round == TERMSIFT_ROUND_SOLVE;
    slice *made = round == TERMSIFT_ROUND_PREPARE ? &w->lot : &w->answer;
    const void *lot = w->lot.data;
    w->visit(w->context, round, true, (slice){request, request_size});
    if (termsift_rounds_answer(request, request_size, solves ? NULL : w->data, &lot, &w->lot.size,
                               solves, w->options, keep_message, made, &w->error))
        return 1;
    slice given = w->visit(w->context, round, false, *made);
    *answer = given.data;
    *answer_size = given.size;
    return 0;
}

bool train_sample_in_rounds(message_visitor *visit, void *context)
{
    worker w = {visit, context, options_with(ROUND_OPTIONS), sample_data(false), {0}, {0}, {0}};
    termsift_model *model;
    termsift_table *table;
    termsift_error error;
    termsift_status status = termsift_rounds_train(w.options, run_round, &w, &model, NULL, &error);
    bool ok = w.error.status ? succeeded(w.error.status, &w.error) : succeeded(status, &error);
    if (ok)
        free_slice(
            outcome_of(termsift_predict(model, w.data, w.options, &table, &error), &table, &error));
    termsift_model_free(model);
    termsift_options_free(w.options);
    termsift_data_free(w.data);
    free_slice(w.lot);
    free_slice(w.answer);
    return ok;
}
