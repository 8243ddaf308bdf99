#include "base/threads.h"

#include <stdatomic.h>

/* As glibc gives by default. musl would give 128 KiB, and macOS 512 KiB. */
enum { STACK_SIZE = 8 << 20 };

typedef struct thread_start {
    void (*work)(void *context, task *t, size_t worker);
    void *context;
    task *task;
    size_t worker;
    pthread_t thread;
    bool started;
} thread_start;

static void *thread_main(void *argument)
{
    thread_start *start = argument;
    uselocale(start->task->job->locale.own);
    start->work(start->context, start->task, start->worker);
    uselocale(LC_GLOBAL_LOCALE);
    return NULL;
}

static bool start_thread(thread_start *start)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    bool ok = pthread_attr_setstacksize(&attributes, STACK_SIZE) == 0 &&
              pthread_create(&start->thread, &attributes, thread_main, start) == 0;
    pthread_attr_destroy(&attributes);
    return ok;
}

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
        tasks[i].threads = MAX(parent->threads / count, 1);
    }
    return tasks;
}

void run_workers(task *tasks, size_t count, void (*work)(void *context, task *t, size_t worker),
                 void *context)
{
    thread_start *starts;
    if (!NEW(tasks, starts, count))
        return;
    for (size_t i = 1; i < count; i++) {
        starts[i] =
            (thread_start){.work = work, .context = context, .task = &tasks[i], .worker = i};
        starts[i].started = start_thread(&starts[i]);
    }
    work(context, tasks, 0);
    for (size_t i = 1; i < count; i++) {
        if (starts[i].started)
            pthread_join(starts[i].thread, NULL);
        else
            work(context, &tasks[i], i);
    }
    release(starts);
}

typedef struct item_loop {
    const char *stage;
    item_function *run;
    void *context;
    size_t items;
    size_t *last_item; /* of each worker */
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
        loop->last_item[worker] = item;
        if ((loop->stage && item && !report_progress(t, loop->stage, item, loop->items)) ||
            !loop->run(loop->context, t, worker, item))
            loop->failed = true;
    }
}

bool parallel_for(task *t, const char *stage, size_t items, item_function *run, void *context)
{
    size_t workers = MAX(MIN(t->threads, items), 1);
    item_loop loop = {.stage = stage, .run = run, .context = context, .items = items};
    if (stage && !report_progress(t, stage, 0, items)) /* other workers may take every item */
        return false;
    task *tasks = worker_tasks(t, workers);
    if (!tasks || !NEW(t, loop.last_item, workers))
        return false;
    run_workers(tasks, workers, take_items, &loop);
    size_t first_failure = SIZE_MAX;
    for (size_t i = 0; i < workers; i++)
        if (tasks[i].error.status != TERMSIFT_OK && loop.last_item[i] < first_failure) {
            first_failure = loop.last_item[i];
            t->error = tasks[i].error;
        }
    release(tasks);
    release(loop.last_item);
    return first_failure == SIZE_MAX;
}
