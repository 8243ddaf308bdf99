/* The jobs that turn a model into JSON, and back. */
#include "api/output.h"
#include "base/wording.h"
#include "export/model_json.h"

static bool run_export(task *t, call *c)
{
    if (!c->model || (!c->path && !c->stream))
        return fail_usage(t, "the model, the path or the stream is NULL");
    if (c->stream)
        return model_json_write(t, c->model, c->stream, "the output");
    return guard_extend(t, t->job->inputs, &c->model->inputs) && open_output(t, c) &&
           model_json_write(t, c->model, c->files->stream, c->path) &&
           output_commit(t, c->files, 1);
}

termsift_status termsift_model_save_json(const termsift_model *model,
                                         const termsift_options *options, const char *path,
                                         termsift_error *error)
{
    return run_job(run_export, (call){"export", options, .model = model, .path = path}, error);
}

termsift_status termsift_model_write_json(const termsift_model *model,
                                          const termsift_options *options, FILE *out,
                                          termsift_error *error)
{
    return run_job(run_export, (call){"export", options, .model = model, .stream = out}, error);
}

static bool run_import(task *t, call *c)
{
    termsift_model m;
    if (!c->text || !c->new_model)
        return fail_usage(t, "the path or the model's address is NULL");
    if (!guard_add(t, t->job->inputs, c->text) || !model_json_read(t, c->text, &m))
        return false;
    notify(t, "read a model of %s and %s", counted(m.calibration.classes, "class").text,
           counted(term_count_of(&m.block), "term").text);
    return model_hand_over(t, &m, c->new_model);
}

termsift_status termsift_model_load_json(const char *path, const termsift_options *options,
                                         termsift_model **model, termsift_error *error)
{
    return run_job(run_import, (call){"import", options, .text = path, .new_model = model}, error);
}
