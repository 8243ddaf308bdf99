/* Saving, loading and inspecting models. */
#include "api/table_jobs.h"
#include "report/model_table.h"

termsift_status termsift_model_save(const termsift_model *model, const termsift_options *options,
                                    const char *path, termsift_error *error)
{
    job j;
    task t;
    output_file file = {0};
    buffer bytes;
    if (job_begin(&j, &t, options) && model_encode(&t, model, &bytes) &&
        output_open(&t, &file, path) && output_write(&t, &file, buffer_slice(&bytes)))
        output_commit(&t, &file, 1);
    output_close(&file);
    return job_end(&t, error);
}

static bool run_load(task *t, const char *path, termsift_model **result)
{
    termsift_model m;
    if (!path || !result)
        return fail_usage(t, "the path or the model's address is NULL");
    return model_read(t, path, &m) && model_hand_over(t, &m, result);
}

termsift_status termsift_model_load(const char *path, const termsift_options *options,
                                    termsift_model **model, termsift_error *error)
{
    job j;
    task t;
    if (model)
        *model = NULL;
    if (job_begin(&j, &t, options))
        run_load(&t, path, model);
    return job_end(&t, error);
}

static bool write_model(task *t, const termsift_model *m, FILE *stream)
{
    buffer bytes;
    if (!stream)
        return fail_usage(t, "the stream is NULL");
    return model_encode(t, m, &bytes) &&
           ((fwrite(bytes.items, 1, bytes.count, stream) == bytes.count && fflush(stream) == 0) ||
            fail_system(t, "write", "the model"));
}

termsift_status termsift_model_write(const termsift_model *model, const termsift_options *options,
                                     FILE *stream, termsift_error *error)
{
    job j;
    task t;
    if (job_begin(&j, &t, options))
        write_model(&t, model, stream);
    return job_end(&t, error);
}

static bool run_decode(task *t, slice bytes, termsift_model **result)
{
    termsift_model m;
    if (!bytes.data || !result)
        return fail_usage(t, "the bytes or the model's address are NULL");
    return model_decode(t, "the model in memory", bytes, &m) && model_hand_over(t, &m, result);
}

termsift_status termsift_model_from_bytes(const void *bytes, size_t size,
                                          const termsift_options *options, termsift_model **model,
                                          termsift_error *error)
{
    job j;
    task t;
    if (model)
        *model = NULL;
    if (job_begin(&j, &t, options))
        run_decode(&t, (slice){bytes, size}, model);
    return job_end(&t, error);
}

static termsift_table *run_inspect(task *t, call *c)
{
    if (c->model)
        return model_table(t, c->model);
    set_error(t, TERMSIFT_ERROR_USAGE, "the model is NULL");
    return NULL;
}

termsift_status termsift_inspect(const termsift_model *model, const termsift_options *options,
                                 termsift_table **result, termsift_error *error)
{
    return run_table_job(run_inspect, (call){.options = options, .model = model}, result, error);
}

const char *termsift_model_term(const termsift_model *model, size_t index)
{
    return model && index < strings_count(&model->terms.list)
               ? strings_at(&model->terms.list, index).data
               : NULL;
}
