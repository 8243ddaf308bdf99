/* The jobs that pick out a few documents. */
#include "api/requests.h"
#include "classify/model.h"
#include "query/search.h"
#include "query/suggest/suggest.h"
#include "results/document_tables.h"

static bool run_search(task *t, call *c)
{
    const termsift_options *o = c->options;
    if (option_given(o, "dirichlet") && option_given(o, "lambda"))
        return fail_usage(t, "--lambda and --dirichlet are two kinds of smoothing; give one");
    search_request request = {o->terms, o->n ? o->n : 10, o->learner.lambda, o->dirichlet};
    findings found;
    return search_documents(t, slice_of(c->text ? c->text : ""), &request, &c->input, &found) &&
           return_table(t, c, search_table(t, &found));
}

termsift_status termsift_search(const char *query, const termsift_data *data,
                                const termsift_options *options, termsift_table **result,
                                termsift_error *error)
{
    return run_job(run_search, (call){"search", options, data, .text = query, .table = result},
                   error);
}

static bool run_suggest(task *t, call *c)
{
    findings found;
    /* Training on the sheet will need each field by itself. */
    c->input.settings.keeps_text = c->model && strings_count(&model_settings(c->model)->fields);
    return check_model_options(t, c) &&
           suggest_documents(t, c->model, &c->input, c->options->n ? c->options->n : 20, &found) &&
           return_table(t, c, suggestion_table(t, &found, &c->model->class_names));
}

termsift_status termsift_suggest(const termsift_model *model, const termsift_data *data,
                                 const termsift_options *options, termsift_table **result,
                                 termsift_error *error)
{
    return run_job(run_suggest, (call){"suggest", options, data, model, .table = result}, error);
}
