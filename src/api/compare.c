#include "api/table_jobs.h"
#include "report/comparison_page.h"
#include "report/comparison_table.h"

static termsift_table *run_compare(task *t, call *c)
{
    comparison found;
    termsift_table *table;
    if (!page_file_open(t, c->data, &c->report) || !compare_methods(t, c->data, &found) ||
        !(table = comparison_table(t, &found)) ||
        (c->report.stream && !write_comparison_page(t, c->data, &found, &c->report)))
        return NULL;
    return table;
}

termsift_status termsift_compare(const termsift_data *data, const termsift_options *options,
                                 termsift_table **result, termsift_error *error)
{
    return run_table_job(run_compare, (call){.options = options, .data = data}, result, error);
}
