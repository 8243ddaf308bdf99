#include "base/progress.h"

#include <string.h>
#include <time.h>

/* Fine enough to be divided by nested loops. The callback sees only the upper half of its bits. */
#define WHOLE_STAGE (1ULL << 40)
enum { HIDDEN_BITS = 20 };

static uint64_t milliseconds_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * 1000 + (uint64_t)time.tv_nsec / 1000000;
}

static bool check_not_cancelled(task *t)
{
    return !t->job->is_cancelled || fail(t, TERMSIFT_ERROR_CANCELLED, "cancelled");
}

static bool call_back(task *t, const char *stage, uint64_t done, uint64_t total)
{
    job *j = t->job;
    if (shows_progress(t) && !j->is_cancelled) {
        uselocale(j->locale.callers);
        if (j->callbacks.on_progress(j->callbacks.progress_user, stage, done, total))
            j->is_cancelled = true;
        uselocale(j->locale.own);
        j->latest = (progress_report){stage, done, total, milliseconds_now(), j->latest.source};
    }
    return check_not_cancelled(t);
}

static bool is_part_of_item(const task *t, const char *stage)
{
    return t->item && strcmp(t->item->stage, stage) == 0;
}

bool report_progress(task *t, const char *stage, uint64_t done, uint64_t total)
{
    if (!t->item)
        return call_back(t, stage, done, total);
    if (done < total && is_part_of_item(t, stage))
        portion_advance(t->item, (uint64_t)((double)done / (double)total * (double)t->item->size));
    return repeat_progress(t);
}

bool repeat_progress(task *t)
{
    const progress_report *latest = &t->job->latest;
    if (!shows_progress(t) || !latest->stage ||
        milliseconds_now() - latest->time < REPORT_MILLISECONDS / 2)
        return check_not_cancelled(t);
    return call_back(t, latest->stage,
                     latest->source ? latest->source->done >> HIDDEN_BITS : latest->done,
                     latest->total);
}

bool portion_begin(task *t, const char *stage, portion *p)
{
    *p = (portion){.stage = stage, .size = WHOLE_STAGE};
    if (is_part_of_item(t, stage)) {
        p->whole = t->item;
        p->size = (t->item->size - t->item->done) * (100 - t->item->kept_back) / 100;
        t->item->kept_back = 0;
    }
    if (t->item || !shows_progress(t))
        return repeat_progress(t);
    if (!call_back(t, stage, 0, WHOLE_STAGE >> HIDDEN_BITS))
        return false;
    t->job->latest.source = p;
    return true;
}

void portion_end(task *t, portion *p)
{
    if (shows_progress(t) && t->job->latest.source == p) {
        t->job->latest.done = p->done >> HIDDEN_BITS;
        t->job->latest.source = NULL;
    }
}

void portion_advance(portion *p, uint64_t done)
{
    uint64_t gain = done - MIN(done, p->done);
    for (; p && gain; p = p->whole)
        p->done += gain;
}
