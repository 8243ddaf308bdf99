#include "report/test_page.h"
#include "report/test_table.h"

static bool run_test(task *t, const termsift_model *m, const termsift_data *data,
                     output_file *report, termsift_table **result)
{
    test_result found;
    if (!page_file_open(t, data, report) || !test_model(t, m, data, &found))
        return false;
    termsift_table *table = test_table(t, &found);
    return table && (!report->stream || write_test_page(t, data, &found, report)) &&
           table_hand_over(t, table, result);
}

termsift_status termsift_test(const termsift_model *model, const termsift_data *data,
                              const termsift_options *options, termsift_table **result,
                              termsift_error *error)
{
    job j;
    task t;
    output_file report = {0};
    if (result)
        *result = NULL;
    if (job_begin(&j, &t, options))
        run_test(&t, model, data, &report, result);
    output_close(&report);
    return job_end(&t, error);
}
