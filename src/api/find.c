/* The jobs that pick out a few documents. */
#include "query/suggest.h"
#include "report/findings_table.h"

termsift_status termsift_search(const char *query, const termsift_data *data,
                                const termsift_options *options, termsift_table **result,
                                termsift_error *error)
{
    job j;
    task t;
    findings found;
    termsift_table *table;
    if (result)
        *result = NULL;
    if (job_begin(&j, &t, options) &&
        search_documents(&t, slice_of(query ? query : ""), data, &found) &&
        (table = search_table(&t, &found)))
        table_hand_over(&t, table, result);
    return job_end(&t, error);
}

termsift_status termsift_suggest(const termsift_model *model, const termsift_data *data,
                                 const termsift_options *options, termsift_table **result,
                                 termsift_error *error)
{
    job j;
    task t;
    findings found;
    termsift_table *table;
    if (result)
        *result = NULL;
    if (job_begin(&j, &t, options) && suggest_documents(&t, model, data, &found) &&
        (table = suggestion_table(&t, &found)))
        table_hand_over(&t, table, result);
    return job_end(&t, error);
}
