#include "read/pass.h"

#include "base/threads.h"
#include "read/diagnose/advice.h"
#include "read/diagnose/format_guess.h"
#include "read/label_file.h"

#include <time.h>

/* A step that batches take in input order. */
typedef struct turn {
    uint64_t sequence, earlier_records;
} turn;

typedef struct pass {
    const sink *sink;
    parser *parsers; /* by thread */
    class_table classes;
    atomic_bool stopped;
    batcher batcher; /* for one thread at a time */

    /* turn_lock guards the rest. Batches are identified by their sequence numbers. */
    pthread_mutex_t turn_lock;
    pthread_cond_t turn_changed, batcher_freed;
    bool is_batcher_taken;
    uint64_t first_failed;
    turn counting, delivering;
    termsift_error error; /* of first_failed */
    bool failed_to_fetch; /* and not to parse */
} pass;

/* Gives up after POLL_MILLISECONDS. A mutex alone would do, but macOS cannot time a wait for one.
 */
static bool take_batcher(pass *ps)
{
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += POLL_MILLISECONDS * 1000000L;
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    pthread_mutex_lock(&ps->turn_lock);
    for (int error = 0; ps->is_batcher_taken && !error;)
        error = pthread_cond_timedwait(&ps->batcher_freed, &ps->turn_lock, &until);
    bool was_free = !ps->is_batcher_taken;
    ps->is_batcher_taken = true;
    pthread_mutex_unlock(&ps->turn_lock);
    return was_free;
}

static void free_batcher(pass *ps)
{
    pthread_mutex_lock(&ps->turn_lock);
    ps->is_batcher_taken = false;
    pthread_cond_signal(&ps->batcher_freed);
    pthread_mutex_unlock(&ps->turn_lock);
}

static bool fetch(task *t, pass *ps, batch *b)
{
    uint64_t done = 0;
    uint64_t total = 0;
    batch_finish(b);
    b->parse = NULL;
    /* The thread that has the batcher may be waiting for a pipe, and only the caller's thread can
     * learn of a cancellation. So that thread polls for one while it waits. */
    while (!take_batcher(ps))
        if (ps->sink->deliver && t->is_caller && !report_progress(t, "reading", 0, 0))
            return false;
    bool ok = ps->stopped || batcher_next(t, &ps->batcher, b);
    if (!ok || !b->parse)
        ps->stopped = true;
    else
        batcher_progress(&ps->batcher, &done, &total);
    free_batcher(ps);
    return ok && (!b->parse || report_progress(t, "reading", done, total));
}

/* Waits for all earlier batches. If one of them failed, returns false without setting an error. */
static bool await_turn(pass *ps, const turn *step, uint64_t sequence)
{
    pthread_mutex_lock(&ps->turn_lock);
    while (step->sequence != sequence && ps->first_failed >= sequence)
        pthread_cond_wait(&ps->turn_changed, &ps->turn_lock);
    bool is_due = ps->first_failed >= sequence;
    pthread_mutex_unlock(&ps->turn_lock);
    return is_due;
}

static void end_turn(pass *ps, turn *step, uint64_t records)
{
    pthread_mutex_lock(&ps->turn_lock);
    step->earlier_records += records;
    step->sequence++;
    pthread_cond_broadcast(&ps->turn_changed);
    pthread_mutex_unlock(&ps->turn_lock);
}

static bool deliver_in_turn(task *t, pass *ps, const parser *p)
{
    if (!await_turn(ps, &ps->delivering, p->sequence) ||
        !ps->sink->deliver(t, p->part, ps->delivering.earlier_records))
        return false;
    end_turn(ps, &ps->delivering, p->records);
    return true;
}

bool ignore_document(task *t, void *part, const document *d, text_faults *faults)
{
    (void)t, (void)part, (void)d, (void)faults;
    return true;
}

/* --labels goes by a record's number in the whole input. So each batch is parsed once just to count
 * its records, which costs little beside their words, and leaves the threads side by side. */
static bool number_records(pass *ps, parser *counter, parser *p, const batch *b)
{
    bool is_counted = parse_batch(counter, b);
    p->proposal = counter->proposal;
    p->has_proposal = counter->has_proposal;
    if (!is_counted || !await_turn(ps, &ps->counting, b->sequence))
        return false;
    p->first_record = ps->counting.earlier_records;
    end_turn(ps, &ps->counting, counter->records);
    return true;
}

static bool open_part(task *t, const sink *s, void **part)
{
    *part = allocate(t, 1, s->part_size);
    return *part && (!s->init_part || s->init_part(t, s->context, *part));
}

static bool parse_batches(task *t, pass *ps, parser *p, parser *counter, batch *b)
{
    const sink *s = ps->sink;
    while (fetch(t, ps, b)) {
        if (!b->parse) {
            array_release(&b->bytes);
            return !p->part || !s->finish_part || s->finish_part(t, p->part);
        }
        if ((!p->part && !open_part(t, s, &p->part)) ||
            (p->label_file && !number_records(ps, counter, p, b)) || !parse_batch(p, b) ||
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
    parser *p = &ps->parsers[worker];
    const sink none = {.take = ignore_document, .labels = LABELS_IGNORED};
    parser counter = {t, p->settings, p->kernels, &none, .class_table = p->class_table};
    if (!parse_batches(t, ps, p, &counter, &b)) {
        if (p->has_proposal)
            suggest_settings(t, p->settings, &p->proposal);
        /* All earlier batches are still parsed, so the error kept is the first in the input. */
        ps->stopped = true;
        pthread_mutex_lock(&ps->turn_lock);
        if (b.sequence < ps->first_failed) {
            ps->first_failed = b.sequence;
            ps->error = t->error;
            ps->failed_to_fetch = !b.parse;
        }
        pthread_cond_broadcast(&ps->turn_changed);
        pthread_mutex_unlock(&ps->turn_lock);
    }
    batch_finish(&b);
    parser_finish(&counter);
    parser_finish(p);
    if (p->part && ps->sink->close_part)
        ps->sink->close_part(p->part);
}

static bool gather(task *t, const pass *ps, size_t threads, reading *result)
{
    *result = (reading){.seen = ps->batcher.seen, .notes = ps->batcher.walk.notes};
    if (result->seen.first_with_columns)
        result->kept_names = result->seen.first_with_columns->columns.kept_names;
    bool has_text_without_line = false;
    for (const parser *p = ps->parsers; p < ps->parsers + threads; p++) {
        has_text_without_line |= p->has_text_without_line;
        result->labels += p->labels;
        notes_merge(&result->notes, &p->notes);
        result->documents += p->documents;
        if (p->part && !array_push(t, &result->parts, p->part))
            return false;
    }
    const label_file *labels = ps->parsers->label_file;
    result->label_file = labels ? labels->name : NULL;
    task reporter = *t;
    reporter.is_silent |= ps->sink->is_silent;
    return (!labels ||
            label_file_check(t, labels, ps->counting.earlier_records, has_text_without_line)) &&
           (class_table_finish(&reporter, &ps->classes, &result->class_names,
                               &result->class_order) ||
            fail_memory(t));
}

/* Reads the input once. A failure is ignored if it sets *must_repeat. */
static bool attempt(task *t, const sink *s, batcher start, const label_file *labels, size_t threads,
                    reading *result, bool *must_repeat)
{
    pass ps = {.sink = s,
               .classes.lock = PTHREAD_MUTEX_INITIALIZER,
               .batcher = start,
               .turn_lock = PTHREAD_MUTEX_INITIALIZER,
               .turn_changed = PTHREAD_COND_INITIALIZER,
               .batcher_freed = PTHREAD_COND_INITIALIZER,
               .first_failed = UINT64_MAX};
    walk *w = &ps.batcher.walk;
    w->stopped = s->deliver ? &ps.stopped : NULL;
    task *tasks = worker_tasks(t, threads);
    if (!tasks || !NEW(t, ps.parsers, threads))
        return false;
    for (size_t i = 0; i < threads; i++)
        ps.parsers[i] = (parser){&tasks[i], &w->input->settings,        t->job->kernels,
                                 s,         .class_table = &ps.classes, .label_file = labels};
    if (s->begin)
        s->begin(s->context);
    run_workers(tasks, threads, work, &ps);
    if (ps.error.status == TERMSIFT_OK) /* run_workers itself may have run out of memory */
        ps.error = tasks[0].error;
    termsift_status status = ps.error.status;
    bool may_be_misread = status == TERMSIFT_ERROR_DATA || status == TERMSIFT_ERROR_USAGE;
    tasks->error = ps.error;
    if (may_be_misread && ps.failed_to_fetch)
        advise(tasks, &ps.batcher);
    ps.error = tasks->error;
    batcher_close_file(&ps.batcher);
    if (may_be_misread)
        walk_finish_listing(tasks, w);
    walk_end(w);
    *must_repeat = w->must_repeat && (status == TERMSIFT_OK || may_be_misread);
    if (*must_repeat)
        return true;
    t->error = ps.error;
    return status == TERMSIFT_OK && gather(t, &ps, threads, result);
}

/* Leaves *file NULL unless the job takes its labels from --labels. */
static bool open_label_file(task *t, const input *in, label_use use, label_file **file)
{
    const read_settings *o = &in->settings;
    *file = NULL;
    if (!o->labels || use == LABELS_IGNORED)
        return true;
    if (o->label || in->data->documents.count)
        return fail_usage(t, "--labels gives all the labels, so %s",
                          o->label ? "--label cannot name a column too"
                                   : "it cannot serve documents that have their own");
    return NEW(t, *file, 1) && label_file_read(t, o, *file);
}

bool run_pass(task *t, const input *in, const sink *s, size_t threads, reading *result)
{
    const text_list *paths = &in->data->paths;
    const format *forced;
    label_file *labels;
    layout *layouts;
    if (!format_named(t, in->settings.format, &forced) ||
        !check_encoding(t, in->settings.encoding) || !open_label_file(t, in, s->labels, &labels) ||
        !NEW(t, layouts, paths->count) ||
        !report_progress(t, "reading", 0, 0)) /* other threads may take every batch */
        return false;
    label_use own_labels = labels ? LABELS_IGNORED : s->labels;
    bool needs_classes = settle_labels(own_labels, true) == LABELS_NEEDED;
    for (bool must_repeat = true; must_repeat;) {
        for (size_t i = 0; i < paths->count; i++)
            if (!layouts[i].is_complete) /* forget an archive that was not read to its end */
                layouts[i] = (layout){.forced = forced, .needs_classes = needs_classes};
        batcher start = {in, forced, own_labels, .walk = {in, .layouts = layouts}};
        bool ok = (!s->deliver || list_archives(t, in, layouts)) &&
                  attempt(t, s, start, labels, threads, result, &must_repeat);
        /* Also after a failure, which the wrong files may have caused. */
        for (size_t i = 0; i < paths->count && !s->is_silent && (!ok || !must_repeat); i++)
            layout_check_tables(t, &layouts[i], paths->items[i]);
        if (!ok)
            return false;
        if (must_repeat && s->deliver)
            return fail_data(t, "an archive changed while it was read");
        const char *piped = must_repeat ? first_pipe(paths) : NULL;
        if (piped)
            return fail_data(
                t, "an archive has to be read twice, and so would %s; give that as a file",
                shown_path(piped).text);
    }
    if (s->is_silent)
        return true;
    for (size_t i = 0; i < paths->count && own_labels != LABELS_IGNORED; i++)
        if (!layout_check_classes(t, &layouts[i], paths->items[i],
                                  paths->count == 1 && needs_classes))
            return false;
    notes_report(t, &result->notes, in->settings.encoding);
    return true;
}
