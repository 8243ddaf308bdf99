#include "api/table_jobs.h"
#include "report/test_page.h"
#include "report/test_table.h"

static termsift_table *run_test(task *t, call *c)
{
    test_result found;
    termsift_table *table;
    if (!page_file_open(t, c->data, &c->report) || !test_model(t, c->model, c->data, &found) ||
        !(table = test_table(t, &found)) ||
        (c->report.stream && !write_test_page(t, c->data, &found, &c->report)))
        return NULL;
    return table;
}

termsift_status termsift_test(const termsift_model *model, const termsift_data *data,
                              const termsift_options *options, termsift_table **result,
                              termsift_error *error)
{
    return run_table_job(run_test, (call){.options = options, .data = data, .model = model}, result,
                         error);
}
