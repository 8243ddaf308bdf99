#include "classify/rounds/cluster.h"

bool cluster_ask(task *t, const cluster *c, termsift_round round, binary_writer *request,
                 uint64_t *id, message *reply)
{
    const void *bytes = NULL;
    size_t size = 0;
    if (!binary_finish(request))
        return false;
    *id = message_id(buffer_slice(&request->bytes));
    uselocale(t->job->locale.callers);
    int cancelled =
        c->callback(c->user, round, request->bytes.items, request->bytes.count, &bytes, &size);
    uselocale(t->job->locale.own);
    array_release(&request->bytes);
    if (cancelled)
        return fail(t, TERMSIFT_ERROR_CANCELLED, "cancelled");
    return !reply || (bytes ? message_open(t, (slice){bytes, size}, reply)
                            : fail_usage(t, "the round's answer is NULL"));
}
