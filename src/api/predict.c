#include "report/prediction_table.h"

termsift_status termsift_predict(const termsift_model *model, const termsift_data *data,
                                 const termsift_options *options, termsift_table **result,
                                 termsift_error *error)
{
    job j;
    task t;
    termsift_table *table;
    if (result)
        *result = NULL;
    if (job_begin(&j, &t, options) && predict_documents(&t, model, data, NULL, &table))
        table_hand_over(&t, table, result);
    return job_end(&t, error);
}

termsift_status termsift_explain(const termsift_model *model, const termsift_data *data,
                                 const termsift_options *options, termsift_table **result,
                                 termsift_error *error)
{
    job j;
    task t;
    termsift_table *table;
    if (result)
        *result = NULL;
    if (job_begin(&j, &t, options) && explain_documents(&t, model, data, &table))
        table_hand_over(&t, table, result);
    return job_end(&t, error);
}

static bool stream_predictions(task *t, const termsift_model *m, const termsift_data *data,
                               FILE *out, const char *name)
{
    table_writer writer;
    termsift_table *table;
    return table_writer_begin(t, &writer, out, name) &&
           predict_documents(t, m, data, &writer, &table);
}

termsift_status termsift_predict_write(const termsift_model *model, const termsift_data *data,
                                       const termsift_options *options, FILE *stream,
                                       termsift_error *error)
{
    job j;
    task t;
    if (job_begin(&j, &t, options))
        stream_predictions(&t, model, data, stream, "the output");
    return job_end(&t, error);
}

termsift_status termsift_predict_save(const termsift_model *model, const termsift_data *data,
                                      const termsift_options *options, const char *path,
                                      termsift_error *error)
{
    job j;
    task t;
    output_file file = {0};
    if (job_begin(&j, &t, options) && output_open(&t, &file, path) &&
        stream_predictions(&t, model, data, file.stream, path))
        output_commit(&t, &file, 1);
    output_close(&file);
    return job_end(&t, error);
}
