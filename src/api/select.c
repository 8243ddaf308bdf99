#include "evaluate/protocol.h"
#include "report/selection_page.h"
#include "report/selection_rules.h"
#include "report/selection_table.h"

static bool run_select(task *t, const termsift_data *data, output_file *report,
                       termsift_table **result)
{
    selection_request request;
    dataset d;
    pick_array picks = {0};
    if (!protocol_apply(t) || !selection_request_from_options(t, false, &request) ||
        !page_file_open(t, data, report) ||
        !(request.needs_documents ? dataset_read(t, data, request.method.needs_weights, &d)
                                  : counts_read(t, data, &d.counts)) ||
        !select_terms(t, &d.counts, &d, &request, &picks))
        return false;
    termsift_table *table = selection_table(t, &d.counts, &request, &picks);
    return table &&
           (t->job->options->output_format != OUTPUT_RULES ||
            write_selection_rules(t, &d.counts, &request, &picks, table)) &&
           (!report->stream ||
            write_selection_page(t, data, &d.counts, &request, &picks, report)) &&
           table_hand_over(t, table, result);
}

termsift_status termsift_select(const termsift_data *data, const termsift_options *options,
                                termsift_table **result, termsift_error *error)
{
    job j;
    task t;
    output_file report = {0};
    if (result)
        *result = NULL;
    if (job_begin(&j, &t, options))
        run_select(&t, data, &report, result);
    output_close(&report);
    return job_end(&t, error);
}
