#include "api/row_jobs.h"
#include "report/prediction_table.h"

termsift_status termsift_predict(const termsift_model *model, const termsift_data *data,
                                 const termsift_options *options, termsift_table **result,
                                 termsift_error *error)
{
    return rows_as_table((row_call){predict_documents, model, data, options}, result, error);
}

termsift_status termsift_explain(const termsift_model *model, const termsift_data *data,
                                 const termsift_options *options, termsift_table **result,
                                 termsift_error *error)
{
    return rows_as_table((row_call){explain_documents, model, data, options}, result, error);
}

termsift_status termsift_predict_write(const termsift_model *model, const termsift_data *data,
                                       const termsift_options *options, FILE *stream,
                                       termsift_error *error)
{
    return rows_to_stream((row_call){predict_documents, model, data, options}, stream, error);
}

termsift_status termsift_predict_save(const termsift_model *model, const termsift_data *data,
                                      const termsift_options *options, const char *path,
                                      termsift_error *error)
{
    return rows_to_file((row_call){predict_documents, model, data, options}, path, error);
}
