/* Training across machines: the driver's job, and a worker's. */
#include "classify/rounds/rounds.h"

#include "api/hierarchy_options.h"
#include "api/train.h"
#include "classify/rounds/census.h"
#include "classify/rounds/sums.h"

static bool check_request(task *t, const termsift_options *o, const training_request *request)
{
    static const char *const refused[] = {"k",     "max-size", "word-vectors", "weight",
                                          "group", "time",     "sample"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        if (option_given(o, refused[i]))
            return fail_usage(t, "%s%s needs all the documents on one machine%s", i ? "--" : "-",
                              refused[i], i < 2 ? "; --min-df makes a model smaller" : "");
    if (request->weighting && !strcmp(request->weighting, "bns"))
        return fail_usage(t, "--weighting bns needs all the documents on one machine");
    const learner_params *p = &request->params;
    const char *other = request->learner != &svm_learner ? "classifier"
                        : p->loss != LOSS_SQUARED_HINGE  ? "loss"
                        : p->multiclass != NOT_CHOSEN && p->multiclass != MULTICLASS_OVR
                            ? "multiclass"
                            : NULL;
    return !other || fail_usage(t,
                                "this --%s needs all the documents on one machine; across "
                                "machines there is svm, with the loss squared-hinge and ovr",
                                other);
}

static bool run_driver(task *t, call *c)
{
    const cluster *workers = c->other;
    training_request request;
    termsift_model m;
    trials record;
    if (!workers->callback)
        return fail_usage(t, "the callback is NULL");
    if (!begin_training(t, c, &request) || !check_request(t, c->options, &request))
        return false;
    request.picks_learner = false;
    return train_in_rounds(t, workers, &c->input, &request, &m, &record) &&
           end_training(t, c, &request, &record, &m);
}

termsift_status termsift_rounds_train(const termsift_options *options,
                                      termsift_round_callback *callback, void *user,
                                      termsift_model **model, termsift_table **trial_table,
                                      termsift_error *error)
{
    cluster workers = {callback, user};
    return run_job(
        run_driver,
        (call){"train", options, .other = &workers, .table = trial_table, .new_model = model},
        error);
}

typedef struct answer_call {
    slice request;
    const void *const *inputs;
    const size_t *sizes;
    size_t count;
    termsift_shard_callback *callback;
    void *user;
} answer_call;

typedef struct outlet {
    const answer_call *call;
    size_t given;
} outlet;

static bool give_message(task *t, void *context, slice bytes)
{
    outlet *out = context;
    return give_bytes(t, out->call->callback, out->call->user, out->given++, bytes);
}

static bool open_inputs(task *t, const answer_call *a, message **inputs)
{
    if (!NEW(t, *inputs, a->count))
        return false;
    for (size_t i = 0; i < a->count; i++) {
        if (!a->inputs || !a->sizes || !a->inputs[i])
            return fail_usage(t, "input %zu is NULL", i + 1);
        if (!message_open(t, (slice){a->inputs[i], a->sizes[i]}, &(*inputs)[i]))
            return false;
    }
    return true;
}

static bool run_worker(task *t, call *c)
{
    const answer_call *a = c->other;
    message_sink out = {give_message, &(outlet){a, 0}};
    message request;
    message *inputs;
    if (!a->callback || !a->request.data)
        return fail_usage(t, "the %s is NULL", a->callback ? "request" : "callback");
    if (!message_open(t, a->request, &request) || !open_inputs(t, a, &inputs) ||
        (c->data && !resolve_hierarchy(t, c)))
        return false;
    switch (request.type) {
    case MESSAGE_COUNT:
        return answer_count(t, &request, &c->input, &c->options->terms, inputs, a->count, out);
    case MESSAGE_PREPARE:
        return a->count ? fail_usage(t, "the round that prepares takes documents, and no inputs")
                        : answer_prepare(t, &request, &c->input, out);
    case MESSAGE_SOLVE:
        return c->data ? fail_usage(t, "a round that solves takes lots, and no documents")
                       : answer_solve(t, &request, inputs, a->count, out);
    default:
        return fail_usage(t, "the request is an answer");
    }
}

termsift_status termsift_rounds_answer(const void *request, size_t request_size,
                                       const termsift_data *data, const void *const *inputs,
                                       const size_t *sizes, size_t count,
                                       const termsift_options *options,
                                       termsift_shard_callback *callback, void *user,
                                       termsift_error *error)
{
    answer_call a = {{request, request_size}, inputs, sizes, count, callback, user};
    return run_job(run_worker, (call){"train", options, data, .other = &a}, error);
}
