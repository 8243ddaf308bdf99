#include "api/row_jobs.h"
#include "report/match_table.h"

static bool run_match(task *t, const termsift_model *model, const termsift_data *data,
                      table_writer *writer, termsift_table **table)
{
    (void)model;
    return match_documents(t, data, writer, table);
}

termsift_status termsift_match(const termsift_data *data, const termsift_options *options,
                               termsift_table **result, termsift_error *error)
{
    return rows_as_table((row_call){run_match, NULL, data, options}, result, error);
}

termsift_status termsift_match_write(const termsift_data *data, const termsift_options *options,
                                     FILE *stream, termsift_error *error)
{
    return rows_to_stream((row_call){run_match, NULL, data, options}, stream, error);
}

termsift_status termsift_match_save(const termsift_data *data, const termsift_options *options,
                                    const char *path, termsift_error *error)
{
    return rows_to_file((row_call){run_match, NULL, data, options}, path, error);
}
