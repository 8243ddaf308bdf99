/* The steps of selecting across machines. */
#include "api/hierarchy_options.h"
#include "api/requests.h"
#include "read/sink.h"
#include "results/term_tables.h"
#include "select/digest.h"
#include "text/stop_list.h"

/* The arguments of a step. Those that it lacks are zero. */
typedef struct shard_call {
    const void *const *bytes;
    const size_t *sizes;
    size_t count;
    termsift_shard_callback *callback;
    void *user;
} shard_call;

static bool resolve_request(task *t, const termsift_options *o, selection_request *request,
                            uint64_t *fingerprint)
{
    static const char *const refused[] = {"until-separated", "protocol",     "report",  "sample",
                                          "phrases",         "phrases-only", "siblings"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        if (option_given(o, refused[i]))
            return fail_usage(t, "--%s needs all the documents on one machine", refused[i]);
    return resolve_selection(t, o, request) && digest_check_request(t, request, fingerprint);
}

static bool hand_over(task *t, const shard *s, const shard_call *out)
{
    buffer bytes;
    if (!out->callback)
        return fail_usage(t, "the callback is NULL");
    if (!shard_write(t, s, &bytes))
        return false;
    bool ok = give_bytes(t, out->callback, out->user, s->index, buffer_slice(&bytes));
    array_release(&bytes);
    return ok;
}

/* `request` is the fingerprint that digests must have, or 0 for shards. */
static bool parse_all(task *t, const shard_call *in, uint64_t request, shard **parts)
{
    if (!in->count || !in->bytes || !in->sizes)
        return fail_usage(t, "there are no %s", request ? "digests" : "shards");
    if (!NEW(t, *parts, in->count))
        return false;
    for (size_t i = 0; i < in->count; i++) {
        char name[32];
        snprintf(name, sizeof name, "input %zu", i + 1);
        if (!in->bytes[i])
            return fail_usage(t, "%s is NULL", name);
        if (!shard_parse(t, name, (slice){in->bytes[i], in->sizes[i]}, &(*parts)[i]))
            return false;
        if ((*parts)[i].request != request)
            return fail_usage(t, "%s %s", name,
                              !request              ? "is a digest, and a shard is needed"
                              : (*parts)[i].request ? "was digested with other options than these"
                                                    : "is a shard, and a digest is needed");
    }
    return true;
}

static bool run_count(task *t, call *c)
{
    const shard_call *out = c->other;
    selection_request request;
    reading r;
    counts part;
    shard *shards;
    if (out->count < 1 || out->count > MOST_SHARDS)
        return fail_usage(t, "the number of shards must be from 1 to 65,536");
    text_request terms = c->options->terms;
    terms.expects_smart = true; /* run_select gives the notice, once for all parts */
    bool ok = resolve_request(t, c->options, &request, &(uint64_t){0}) && resolve_hierarchy(t, c) &&
              counts_read_part(t, &c->input, &terms, &r, &part) &&
              shards_split(t, &part, &r.notes, out->count, &shards);
    for (size_t i = 0; ok && i < out->count; i++)
        ok = hand_over(t, &shards[i], out);
    return ok;
}

termsift_status termsift_shards_count(const termsift_data *data, const termsift_options *options,
                                      size_t shard_count, termsift_shard_callback *callback,
                                      void *user, termsift_error *error)
{
    shard_call out = {NULL, NULL, shard_count, callback, user};
    return run_job(run_count, (call){"select", options, data, .other = &out}, error);
}

static bool parse_and_merge(task *t, const shard_call *in, shard *sum)
{
    shard *parts;
    return parse_all(t, in, 0, &parts) && shards_merge(t, parts, in->count, sum);
}

static bool run_merge(task *t, call *c)
{
    shard sum;
    return parse_and_merge(t, c->other, &sum) && hand_over(t, &sum, c->other);
}

termsift_status termsift_shards_merge(const void *const *shards, const size_t *sizes, size_t count,
                                      const termsift_options *options,
                                      termsift_shard_callback *callback, void *user,
                                      termsift_error *error)
{
    shard_call step = {shards, sizes, count, callback, user};
    return run_job(run_merge, (call){.options = options, .other = &step}, error);
}

static bool run_digest(task *t, call *c)
{
    selection_request request;
    uint64_t fingerprint;
    shard sum;
    if (!resolve_request(t, c->options, &request, &fingerprint) ||
        !parse_and_merge(t, c->other, &sum) || !digest_make(t, &request, &sum))
        return false;
    sum.request = fingerprint;
    return hand_over(t, &sum, c->other);
}

termsift_status termsift_shards_digest(const void *const *shards, const size_t *sizes, size_t count,
                                       const termsift_options *options,
                                       termsift_shard_callback *callback, void *user,
                                       termsift_error *error)
{
    shard_call step = {shards, sizes, count, callback, user};
    return run_job(run_digest, (call){"select", options, .other = &step}, error);
}

static bool run_select(task *t, call *c)
{
    const shard_call *in = c->other;
    selection_request request;
    uint64_t fingerprint;
    shard *parts;
    shard all;
    selection s;
    if (!resolve_request(t, c->options, &request, &fingerprint) || !resolve_hierarchy(t, c) ||
        !parse_all(t, in, fingerprint, &parts) || !shards_join(t, parts, in->count, &all))
        return false;
    note_dropped_negations(t, &c->options->terms);
    return shard_report(t, &c->input, &all) && select_terms(t, &all.counts, NULL, &request, &s) &&
           return_table(t, c, selection_table(t, &all.counts, &s.request, &s.picks));
}

termsift_status termsift_shards_select(const void *const *digests, const size_t *sizes,
                                       size_t count, const termsift_options *options,
                                       termsift_table **result, termsift_error *error)
{
    shard_call in = {digests, sizes, count, NULL, NULL};
    return run_job(run_select, (call){"select", options, .other = &in, .table = result}, error);
}
