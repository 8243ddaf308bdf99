/* The jobs that study one score, and the search for a new one. */
#include "report/score_page.h"
#include "report/score_tables.h"

static bool run_check(task *t, const char *name, output_file *report, termsift_table **result)
{
    surface s;
    axiom_findings found;
    if (!surface_open(t, name, &s) || !page_file_open(t, NULL, report) ||
        !check_axioms(t, &s, &found))
        return false;
    termsift_table *table = findings_table(t, &found);
    return table && (!report->stream || write_score_page(t, &s, &found, report)) &&
           table_hand_over(t, table, result);
}

termsift_status termsift_axioms_check(const char *score_name, const termsift_options *options,
                                      termsift_table **result, termsift_error *error)
{
    job j;
    task t;
    output_file report = {0};
    if (result)
        *result = NULL;
    if (job_begin(&j, &t, options))
        run_check(&t, score_name, &report, result);
    output_close(&report);
    return job_end(&t, error);
}

termsift_status termsift_axioms_taylor(const char *score_name, const termsift_options *options,
                                       termsift_table **result, termsift_error *error)
{
    job j;
    task t;
    surface s;
    taylor expansion;
    termsift_table *table;
    if (result)
        *result = NULL;
    if (job_begin(&j, &t, options) && surface_open(&t, score_name, &s) &&
        taylor_expand(&t, &s, &expansion) && (table = taylor_table(&t, &expansion)))
        table_hand_over(&t, table, result);
    return job_end(&t, error);
}

termsift_status termsift_axioms_search(const termsift_data *data, const termsift_options *options,
                                       termsift_table **result, termsift_error *error)
{
    job j;
    task t;
    score_search search;
    termsift_table *table;
    if (result)
        *result = NULL;
    if (job_begin(&j, &t, options) && search_scores(&t, data, &search) &&
        (table = score_search_table(&t, &search)))
        table_hand_over(&t, table, result);
    return job_end(&t, error);
}
