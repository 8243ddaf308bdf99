#include "api/table_jobs.h"
#include "evaluate/protocol.h"
#include "report/selection_page.h"
#include "report/selection_rules.h"
#include "report/selection_table.h"

static termsift_table *run_select(task *t, call *c)
{
    selection_request request;
    dataset d;
    pick_array picks = {0};
    termsift_table *table;
    if (!protocol_apply(t) || !selection_request_from_options(t, false, &request) ||
        !page_file_open(t, c->data, &c->report) ||
        !(request.needs_documents ? dataset_read(t, c->data, request.method.needs_weights, &d)
                                  : counts_read(t, c->data, &d.counts)) ||
        !select_terms(t, &d.counts, &d, &request, &picks) ||
        !(table = selection_table(t, &d.counts, &request, &picks)) ||
        (t->job->options->output_format == OUTPUT_RULES &&
         !write_selection_rules(t, &d.counts, &request, &picks, table)) ||
        (c->report.stream &&
         !write_selection_page(t, c->data, &d.counts, &request, &picks, &c->report)))
        return NULL;
    return table;
}

termsift_status termsift_select(const termsift_data *data, const termsift_options *options,
                                termsift_table **result, termsift_error *error)
{
    return run_table_job(run_select, (call){.options = options, .data = data}, result, error);
}
