#include "report/trials_table.h"

static bool run_train(task *t, const termsift_data *data, termsift_model **result,
                      termsift_table **table_result)
{
    termsift_model m;
    trials record;
    buffer description = {0};
    termsift_table *table;
    if (!result)
        return fail_usage(t, "the model's address is NULL");
    if (!train_model(t, data, &m, &record) || !describe_training(t, &m, &record, &description) ||
        !(table = trials_table(t, &record)) || !model_hand_over(t, &m, result))
        return false;
    notify(t, "trained %s", description.items);
    if (!table_result || table_hand_over(t, table, table_result))
        return true;
    termsift_model_free(*result);
    *result = NULL;
    return false;
}

termsift_status termsift_train(const termsift_data *data, const termsift_options *options,
                               termsift_model **model, termsift_table **trial_table,
                               termsift_error *error)
{
    job j;
    task t;
    if (model)
        *model = NULL;
    if (trial_table)
        *trial_table = NULL;
    if (job_begin(&j, &t, options))
        run_train(&t, data, model, trial_table);
    return job_end(&t, error);
}
