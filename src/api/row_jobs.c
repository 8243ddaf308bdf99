#include "api/row_jobs.h"

#include "base/output_file.h"

termsift_status rows_as_table(row_call call, termsift_table **result, termsift_error *error)
{
    job j;
    task t;
    termsift_table *table;
    if (result)
        *result = NULL;
    if (job_begin(&j, &t, call.options) && call.run(&t, call.model, call.data, NULL, &table))
        table_hand_over(&t, table, result);
    return job_end(&t, error);
}

static bool write_rows(task *t, row_call call, FILE *out, const char *name)
{
    table_writer writer;
    termsift_table *table;
    return table_writer_begin(t, &writer, out, name) &&
           call.run(t, call.model, call.data, &writer, &table);
}

termsift_status rows_to_stream(row_call call, FILE *out, termsift_error *error)
{
    job j;
    task t;
    if (job_begin(&j, &t, call.options))
        write_rows(&t, call, out, "the output");
    return job_end(&t, error);
}

termsift_status rows_to_file(row_call call, const char *path, termsift_error *error)
{
    job j;
    task t;
    output_file file = {0};
    if (job_begin(&j, &t, call.options) && output_open(&t, &file, path) &&
        write_rows(&t, call, file.stream, path))
        output_commit(&t, &file, 1);
    output_close(&file);
    return job_end(&t, error);
}
