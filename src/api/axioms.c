/* The jobs that study one score, and the search for a new one. */
#include "api/table_jobs.h"
#include "report/score_page.h"
#include "report/score_tables.h"

static termsift_table *run_check(task *t, call *c)
{
    surface s;
    axiom_findings found;
    termsift_table *table;
    if (!surface_open(t, c->text, &s) || !page_file_open(t, NULL, &c->report) ||
        !check_axioms(t, &s, &found) || !(table = axiom_table(t, &found)) ||
        (c->report.stream && !write_score_page(t, &s, &found, &c->report)))
        return NULL;
    return table;
}

termsift_status termsift_axioms_check(const char *score_name, const termsift_options *options,
                                      termsift_table **result, termsift_error *error)
{
    return run_table_job(run_check, (call){.options = options, .text = score_name}, result, error);
}

static termsift_table *run_taylor(task *t, call *c)
{
    surface s;
    taylor expansion;
    if (!surface_open(t, c->text, &s) || !taylor_expand(t, &s, &expansion))
        return NULL;
    return taylor_table(t, &expansion);
}

termsift_status termsift_axioms_taylor(const char *score_name, const termsift_options *options,
                                       termsift_table **result, termsift_error *error)
{
    return run_table_job(run_taylor, (call){.options = options, .text = score_name}, result, error);
}

static termsift_table *run_search(task *t, call *c)
{
    score_search search;
    return search_scores(t, c->data, &search) ? score_search_table(t, &search) : NULL;
}

termsift_status termsift_axioms_search(const termsift_data *data, const termsift_options *options,
                                       termsift_table **result, termsift_error *error)
{
    return run_table_job(run_search, (call){.options = options, .data = data}, result, error);
}
