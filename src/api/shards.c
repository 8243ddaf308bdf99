#include "api/table_jobs.h"
#include "read/labels.h"
#include "read/sink.h"
#include "report/selection_table.h"
#include "select/digest.h"

typedef struct shard_input {
    const void *const *bytes;
    const size_t *sizes;
    size_t count;
} shard_input;

typedef struct shard_output {
    termsift_shard_callback *callback;
    void *user;
} shard_output;

static bool hand_over(task *t, const shard *s, shard_output out)
{
    buffer bytes;
    if (!out.callback)
        return fail_usage(t, "the callback is NULL");
    if (!shard_write(t, s, &bytes))
        return false;
    uselocale(t->job->callers_locale);
    int cancelled = out.callback(out.user, s->index, bytes.items, bytes.count);
    uselocale(t->job->locale);
    array_release(&bytes);
    return !cancelled || fail(t, TERMSIFT_ERROR_CANCELLED, "cancelled");
}

/* `request` is the fingerprint that digests must have, or 0 for shards. */
static bool parse_all(task *t, shard_input in, uint64_t request, shard **parts)
{
    if (!in.count || !in.bytes || !in.sizes)
        return fail_usage(t, "there are no %s", request ? "digests" : "shards");
    if (!NEW(t, *parts, in.count))
        return false;
    for (size_t i = 0; i < in.count; i++) {
        char name[32];
        snprintf(name, sizeof name, "input %zu", i + 1);
        if (!in.bytes[i])
            return fail_usage(t, "%s is NULL", name);
        if (!shard_parse(t, name, (slice){in.bytes[i], in.sizes[i]}, &(*parts)[i]))
            return false;
        if ((*parts)[i].request != request)
            return fail_usage(t, "%s %s", name,
                              !request              ? "is a digest, and a shard is needed"
                              : (*parts)[i].request ? "was digested with other options than these"
                                                    : "is a shard, and a digest is needed");
    }
    return true;
}

static bool run_count(task *t, const termsift_data *data, size_t shard_count, shard_output out)
{
    selection_request request;
    uint64_t fingerprint;
    reading r;
    counts c;
    shard *shards;
    if (shard_count < 1 || shard_count > MOST_SHARDS)
        return fail_usage(t, "the number of shards must be from 1 to 65,536");
    if (!digest_request_from_options(t, &request, &fingerprint) ||
        !counts_read_part(t, data, &r, &c) || !shards_cut(t, &c, &r.notes, shard_count, &shards))
        return false;
    for (size_t i = 0; i < shard_count; i++)
        if (!hand_over(t, &shards[i], out))
            return false;
    return true;
}

termsift_status termsift_shards_count(const termsift_data *data, const termsift_options *options,
                                      size_t shard_count, termsift_shard_callback *callback,
                                      void *user, termsift_error *error)
{
    job j;
    task t;
    if (job_begin(&j, &t, options))
        run_count(&t, data, shard_count, (shard_output){callback, user});
    return job_end(&t, error);
}

static bool parse_and_merge(task *t, shard_input in, shard *sum)
{
    shard *parts;
    return parse_all(t, in, 0, &parts) && shards_merge(t, parts, in.count, sum);
}

termsift_status termsift_shards_merge(const void *const *shards, const size_t *sizes, size_t count,
                                      const termsift_options *options,
                                      termsift_shard_callback *callback, void *user,
                                      termsift_error *error)
{
    job j;
    task t;
    shard sum;
    if (job_begin(&j, &t, options) &&
        parse_and_merge(&t, (shard_input){shards, sizes, count}, &sum))
        hand_over(&t, &sum, (shard_output){callback, user});
    return job_end(&t, error);
}

static bool run_digest(task *t, shard_input in, shard_output out)
{
    selection_request request;
    uint64_t fingerprint;
    shard sum;
    if (!digest_request_from_options(t, &request, &fingerprint) || !parse_and_merge(t, in, &sum) ||
        !digest_make(t, &request, &sum))
        return false;
    sum.request = fingerprint;
    return hand_over(t, &sum, out);
}

termsift_status termsift_shards_digest(const void *const *shards, const size_t *sizes, size_t count,
                                       const termsift_options *options,
                                       termsift_shard_callback *callback, void *user,
                                       termsift_error *error)
{
    job j;
    task t;
    if (job_begin(&j, &t, options))
        run_digest(&t, (shard_input){shards, sizes, count}, (shard_output){callback, user});
    return job_end(&t, error);
}

/* What counts_read says of a corpus. */
static bool report_corpus(task *t, const shard *all)
{
    const counts *c = &all->counts;
    reading r = {.notes = all->notes};
    notes_report(t, &r.notes);
    if (!c->documents)
        return r.notes.of[NOTE_NO_LABEL].count
                   ? fail_data(t, "there are no labels: none of the rows has one")
                   : fail_without_documents(t, &r);
    if (!labels_check(t, &c->class_names))
        return false;
    notify(t, "read %s: %s, %s, %s", counted(all->shard_count, "shard").text,
           counted(c->documents, "document").text,
           counted(strings_count(&c->class_names), "class").text,
           counted(strings_count(&c->terms) + all->omitted_terms, "term").text);
    return true;
}

static termsift_table *run_select(task *t, call *c)
{
    shard_input in = *(const shard_input *)c->other;
    selection_request request;
    uint64_t fingerprint;
    shard *parts;
    shard all;
    pick_array picks = {0};
    if (!digest_request_from_options(t, &request, &fingerprint) ||
        !parse_all(t, in, fingerprint, &parts) || !shards_join(t, parts, in.count, &all) ||
        !report_corpus(t, &all) || !select_terms(t, &all.counts, NULL, &request, &picks))
        return NULL;
    return selection_table(t, &all.counts, &request, &picks);
}

termsift_status termsift_shards_select(const void *const *digests, const size_t *sizes,
                                       size_t count, const termsift_options *options,
                                       termsift_table **result, termsift_error *error)
{
    shard_input in = {digests, sizes, count};
    return run_table_job(run_select, (call){.options = options, .other = &in}, result, error);
}
