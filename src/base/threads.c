#include "base/threads.h"

#include "base/crew.h"
#include "base/progress.h"

#include <stdatomic.h>

task *worker_tasks(task *parent, size_t count)
{
    task *tasks;
    if (!NEW(parent, tasks, count))
        return NULL;
    for (size_t i = 0; i < count; i++) {
        tasks[i].job = parent->job;
        tasks[i].memory = parent->memory;
        tasks[i].is_caller = i == 0 && parent->is_caller;
        tasks[i].is_silent = parent->is_silent;
        tasks[i].threads = parent->threads;
    }
    return tasks;
}

void run_workers(task *tasks, size_t count, void (*work)(void *context, task *t, size_t worker),
                 void *context)
{
    crew_run(tasks, tasks, count, false, work, context);
}

typedef struct item_loop {
    item_function *run;
    void *context;
    size_t items;
    size_t *last_item; /* of each worker */
    portion portion;   /* zeros if the loop has no stage */
    atomic_size_t next;
    atomic_bool failed;
} item_loop;

static void take_items(void *context, task *t, size_t worker)
{
    item_loop *loop = context;
    while (!loop->failed) {
        size_t item = loop->next++;
        if (item >= loop->items)
            return;
        portion own = {loop->portion.stage, &loop->portion,
                       .size = loop->portion.size / loop->items};
        loop->last_item[worker] = item;
        t->item = own.stage ? &own : NULL;
        if (!repeat_progress(t) || !loop->run(loop->context, t, worker, item))
            loop->failed = true;
        t->item = NULL;
        portion_advance(&own, own.size);
    }
}

static bool run_loop(task *t, item_loop *loop)
{
    size_t workers = MIN(t->threads, loop->items);
    task *tasks = worker_tasks(t, workers);
    if (!tasks || !NEW(t, loop->last_item, workers))
        return false;
    /* An item may take long, as inside another library, and only this thread can call back. */
    bool only_watches = loop->portion.stage && shows_progress(t) && !t->job->is_tiny;
    tasks->is_caller &= !only_watches;
    crew_run(t, tasks, workers, only_watches, take_items, loop);
    size_t first_failure = SIZE_MAX;
    for (size_t i = 0; i < workers; i++)
        if (tasks[i].error.status != TERMSIFT_OK && loop->last_item[i] < first_failure) {
            first_failure = loop->last_item[i];
            t->error = tasks[i].error;
        }
    release(tasks);
    release(loop->last_item);
    return first_failure == SIZE_MAX && repeat_progress(t);
}

bool parallel_for(task *t, const char *stage, size_t items, item_function *run, void *context)
{
    item_loop loop = {.run = run, .context = context, .items = items};
    bool ok = (!stage || portion_begin(t, stage, &loop.portion)) && (!items || run_loop(t, &loop));
    portion_end(t, &loop.portion);
    return ok;
}

void weigh_next_loop(task *t, unsigned percent)
{
    if (t->item)
        t->item->kept_back = 100 - percent;
}

typedef struct range_loop {
    range_function *run;
    void *context;
    size_t count, size;
} range_loop;

static bool run_range(void *context, task *t, size_t worker, size_t item)
{
    const range_loop *loop = context;
    size_t start = item * loop->size;
    return loop->run(loop->context, t,
                     (item_range){start, MIN(start + loop->size, loop->count), worker});
}

bool parallel_ranges(task *t, const char *stage, size_t count, size_t size, range_function *run,
                     void *context)
{
    return parallel_for(t, stage, (count + size - 1) / size, run_range,
                        &(range_loop){run, context, count, size});
}
