#include "api/table_jobs.h"

static bool make_table(task *t, table_job *run, call *c, termsift_table **result)
{
    if (!result)
        return fail_usage(t, "the result's address is NULL");
    termsift_table *table = run(t, c);
    return table && table_hand_over(t, table, result);
}

termsift_status run_table_job(table_job *run, call c, termsift_table **result,
                              termsift_error *error)
{
    job j;
    task t;
    if (result)
        *result = NULL;
    if (job_begin(&j, &t, c.options))
        make_table(&t, run, &c, result);
    output_close(&c.report);
    return job_end(&t, error);
}
