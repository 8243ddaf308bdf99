#include "api/row_jobs.h"

#include "api/table_jobs.h"

static termsift_table *collect_rows(task *t, call *c)
{
    const row_call *rows = c->other;
    termsift_table *table;
    return rows->run(t, rows->model, rows->data, NULL, &table) ? table : NULL;
}

termsift_status rows_as_table(row_call rows, termsift_table **result, termsift_error *error)
{
    return run_table_job(collect_rows, (call){.options = rows.options, .other = &rows}, result,
                         error);
}

static bool write_rows(task *t, row_call rows, FILE *out, const char *name)
{
    table_writer writer;
    termsift_table *table;
    return table_writer_begin(t, &writer, out, name) &&
           rows.run(t, rows.model, rows.data, &writer, &table);
}

termsift_status rows_to_stream(row_call rows, FILE *out, termsift_error *error)
{
    job j;
    task t;
    if (job_begin(&j, &t, rows.options))
        write_rows(&t, rows, out, "the output");
    return job_end(&t, error);
}

termsift_status rows_to_file(row_call rows, const char *path, termsift_error *error)
{
    job j;
    task t;
    output_file file = {0};
    if (job_begin(&j, &t, rows.options) && output_open(&t, &file, path) &&
        write_rows(&t, rows, file.stream, path))
        output_commit(&t, &file, 1);
    output_close(&file);
    return job_end(&t, error);
}
