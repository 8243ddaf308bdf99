/* The frame of every job whose result is a table. */
#pragma once

#include "base/output_file.h"
#include "report/table.h"

/* What the caller gave; each job has some of these. */
typedef struct call {
    const termsift_options *options;
    const termsift_data *data;
    const termsift_model *model;
    const char *text; /* a query, or the name of a score or command */
    const void *other;

    output_file report; /* closed when the job ends */
} call;

/* NULL on failure. */
typedef termsift_table *table_job(task *t, call *c);

termsift_status run_table_job(table_job *run, call c, termsift_table **result,
                              termsift_error *error);
