/* The jobs that pick out a few documents. */
#include "api/table_jobs.h"
#include "query/search.h"
#include "query/suggest.h"
#include "report/findings_table.h"

static termsift_table *run_search(task *t, call *c)
{
    findings found;
    slice query = slice_of(c->text ? c->text : "");
    return search_documents(t, query, c->data, &found) ? search_table(t, &found) : NULL;
}

termsift_status termsift_search(const char *query, const termsift_data *data,
                                const termsift_options *options, termsift_table **result,
                                termsift_error *error)
{
    return run_table_job(run_search, (call){.options = options, .data = data, .text = query},
                         result, error);
}

static termsift_table *run_suggest(task *t, call *c)
{
    findings found;
    return suggest_documents(t, c->model, c->data, &found) ? suggestion_table(t, &found) : NULL;
}

termsift_status termsift_suggest(const termsift_model *model, const termsift_data *data,
                                 const termsift_options *options, termsift_table **result,
                                 termsift_error *error)
{
    return run_table_job(run_suggest, (call){.options = options, .data = data, .model = model},
                         result, error);
}
