#include "read/pass.h"

#include "base/threads.h"

#include <errno.h>
#include <stdatomic.h>
#include <time.h>

/* Whose turn it is to deliver. */
typedef struct turns {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    uint64_t next, first_failed; /* batches */
    uint64_t earlier_records;
} turns;

typedef struct pass {
    const sink *sink;
    parser *parsers;
    uint64_t *last_batch; /* of each thread */
    label_table labels;
    turns turns;
    atomic_bool stopped;
    pthread_mutex_t lock; /* for the batcher */
    batcher batcher;
} pass;

/* The failure that stopped the pass is in an earlier batch, so it is the one that is reported. */
static bool may_go_on(task *t, void *context)
{
    const pass *ps = context;
    return ps->stopped ? fail(t, TERMSIFT_ERROR_CANCELLED, "cancelled")
                       : report_progress(t, "reading", 0, 0);
}

/* The holder may be waiting for a pipe, and only the caller's thread can learn of a cancellation.
 */
static bool lock_batcher(task *t, pass *ps)
{
    if (!ps->sink->deliver || !t->is_caller)
        return pthread_mutex_lock(&ps->lock) == 0;
    for (;;) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_nsec += WATCH_MILLISECONDS * 1000000L;
        until.tv_sec += until.tv_nsec / 1000000000;
        until.tv_nsec %= 1000000000;
        if (pthread_mutex_timedlock(&ps->lock, &until) != ETIMEDOUT)
            return true;
        if (!report_progress(t, "reading", 0, 0))
            return false;
    }
}

static bool fetch(task *t, pass *ps, batch *b)
{
    uint64_t done = 0;
    uint64_t total = 0;
    b->parse = NULL;
    if (!lock_batcher(t, ps))
        return false;
    bool ok = ps->stopped || batcher_next(t, &ps->batcher, b);
    if (!ok || !b->parse)
        ps->stopped = true;
    else
        batcher_progress(&ps->batcher, &done, &total);
    pthread_mutex_unlock(&ps->lock);
    return ok && (!b->parse || report_progress(t, "reading", done, total));
}

/* False without an error of its own if an earlier batch failed. */
static bool deliver_in_turn(task *t, pass *ps, const parser *p)
{
    turns *order = &ps->turns;
    pthread_mutex_lock(&order->lock);
    while (order->next != p->sequence && order->first_failed >= p->sequence)
        pthread_cond_wait(&order->changed, &order->lock);
    bool is_due = order->first_failed >= p->sequence;
    pthread_mutex_unlock(&order->lock);
    if (!is_due || !ps->sink->deliver(t, p->part, order->earlier_records))
        return false;
    pthread_mutex_lock(&order->lock);
    order->earlier_records += p->records;
    order->next++;
    pthread_cond_broadcast(&order->changed);
    pthread_mutex_unlock(&order->lock);
    return true;
}

static void stop_at(pass *ps, uint64_t sequence)
{
    ps->stopped = true;
    pthread_mutex_lock(&ps->turns.lock);
    ps->turns.first_failed = MIN(ps->turns.first_failed, sequence);
    pthread_cond_broadcast(&ps->turns.changed);
    pthread_mutex_unlock(&ps->turns.lock);
}

static bool parse_batches(task *t, pass *ps, parser *p, batch *b)
{
    const sink *s = ps->sink;
    while (fetch(t, ps, b)) {
        if (!b->parse) {
            array_release(&b->bytes);
            return !p->part || !s->finish_part || s->finish_part(t, p->part);
        }
        if ((!p->part && !(p->part = s->open_part(t, s->context))) || !parse_batch(p, b) ||
            (s->end_batch && !s->end_batch(t, p->part, b->sequence, p->records)) ||
            (s->deliver && !deliver_in_turn(t, ps, p)))
            break;
    }
    return false;
}

static void work(void *context, task *t, size_t worker)
{
    pass *ps = context;
    batch b = {0};
    if (!parse_batches(t, ps, &ps->parsers[worker], &b))
        stop_at(ps, b.sequence);
    ps->last_batch[worker] = b.sequence;
    if (ps->parsers[worker].part && ps->sink->close_part)
        ps->sink->close_part(ps->parsers[worker].part);
}

/* Every batch before a failed one is parsed, so the earliest failure is the input's first. */
static bool first_failure(task *t, const pass *ps, const task *tasks, size_t threads)
{
    const task *first = NULL;
    for (size_t i = 0; i < threads; i++)
        if (tasks[i].error.status != TERMSIFT_OK &&
            (!first || ps->last_batch[i] < ps->last_batch[first - tasks]))
            first = &tasks[i];
    if (first)
        t->error = first->error;
    return first != NULL;
}

static bool gather(task *t, const pass *ps, size_t threads, reading *result)
{
    *result = (reading){.seen = ps->batcher.seen, .notes = ps->batcher.walk.notes};
    if (result->seen.first_with_columns)
        result->kept_names = result->seen.first_with_columns->columns.kept_names;
    for (const parser *p = ps->parsers; p < ps->parsers + threads; p++) {
        notes_merge(&result->notes, &p->notes);
        result->documents += p->documents;
        if (p->part && !array_push(t, &result->parts, p->part))
            return false;
    }
    return strings_sorted_copy(t, &ps->labels.names.list, NULL, &result->class_names,
                               &result->class_order);
}

static bool attempt(task *t, const pass_setup *setup, const format *forced, layout *layouts,
                    reading *result, bool *must_repeat)
{
    pass ps = {.sink = setup->sink,
               .lock = PTHREAD_MUTEX_INITIALIZER,
               .labels.lock = PTHREAD_MUTEX_INITIALIZER,
               .turns = {.lock = PTHREAD_MUTEX_INITIALIZER,
                         .changed = PTHREAD_COND_INITIALIZER,
                         .first_failed = UINT64_MAX}};
    const watch pipes = {may_go_on, &ps};
    task *tasks = worker_tasks(t, setup->threads);
    if (!tasks || !NEW(t, ps.parsers, setup->threads) || !NEW(t, ps.last_batch, setup->threads))
        return false;
    ps.batcher =
        (batcher){setup->input, forced, ps.sink->labels,
                  .walk = {setup->input, layouts, .watch = ps.sink->deliver ? &pipes : NULL}};
    for (size_t i = 0; i < setup->threads; i++)
        ps.parsers[i] = (parser){.task = &tasks[i],
                                 .settings = &setup->input->settings,
                                 .kernels = t->job->kernels,
                                 .sink = setup->sink,
                                 .labels = &ps.labels};
    if (setup->first_parser)
        *setup->first_parser = ps.parsers;
    run_workers(tasks, setup->threads, work, &ps);
    bool failed = first_failure(t, &ps, tasks, setup->threads);
    batcher_end(&ps.batcher);
    bool may_be_misread =
        t->error.status == TERMSIFT_ERROR_DATA || t->error.status == TERMSIFT_ERROR_USAGE;
    if (may_be_misread)
        walk_finish_listing(tasks, &ps.batcher.walk);
    walk_end(&ps.batcher.walk);
    *must_repeat = ps.batcher.walk.must_repeat && (!failed || may_be_misread);
    return !failed && (*must_repeat || gather(t, &ps, setup->threads, result));
}

/* Forgets what is known of archives that were not read to their end. */
static void forget_partial_layouts(layout *layouts, size_t count, const format *forced,
                                   label_use labels)
{
    for (size_t i = 0; i < count; i++)
        if (!layouts[i].is_complete)
            layouts[i] = (layout){.forced = forced,
                                  .needs_classes = settle_labels(labels, true) == LABELS_NEEDED};
}

static bool check_rereadable(task *t, const text_list *paths)
{
    for (size_t i = 0; i < paths->count; i++)
        if (!is_rereadable(paths->items[i]))
            return fail_data(
                t, "an archive has to be read twice, and so would %s; give that as a file",
                shown_path(paths->items[i]).text);
    return true;
}

static bool report_findings(task *t, const pass_setup *setup, const layout *layouts, const notes *n)
{
    const text_list *paths = &setup->input->data->paths;
    for (size_t i = 0; i < paths->count && setup->sink->labels != LABELS_IGNORED; i++)
        if (!layout_check_classes(t, &layouts[i], paths->items[i],
                                  paths->count == 1 && layouts[i].needs_classes))
            return false;
    notes_report(t, n, setup->input->settings.encoding);
    return true;
}

bool run_pass(task *t, const pass_setup *setup, reading *result)
{
    const text_list *paths = &setup->input->data->paths;
    const sink *s = setup->sink;
    const format *forced;
    layout *layouts;
    if (!format_named(t, setup->input->settings.format, &forced) ||
        !check_encoding(t, setup->input->settings.encoding) || !NEW(t, layouts, paths->count) ||
        !report_progress(t, "reading", 0, 0)) /* other threads may take every batch */
        return false;
    for (bool must_repeat = true; must_repeat;) {
        forget_partial_layouts(layouts, paths->count, forced, s->labels);
        must_repeat = false;
        if (s->deliver && !list_archives(t, setup->input, layouts))
            return false;
        task reader = *t; /* a failure counts only if the pass need not be repeated */
        if (!attempt(&reader, setup, forced, layouts, result, &must_repeat) && !must_repeat) {
            t->error = reader.error;
            return false;
        }
        if (must_repeat && s->deliver)
            return fail_data(t, "an archive changed while it was read");
        if (must_repeat && !check_rereadable(t, paths))
            return false;
    }
    return s->is_silent || report_findings(t, setup, layouts, &result->notes);
}
