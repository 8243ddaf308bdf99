/* Parallel loops, on the job's threads. All their work is over when they return. */
#pragma once

#include "base/task.h"

/* Runs `work` for workers 0 to count - 1, the first on this thread. A worker that no other thread
 * is free for runs on this one afterwards. A worker's error is left in its own task. */
void run_workers(task *tasks, size_t count, void (*work)(void *context, task *t, size_t worker),
                 void *context);

/* Allocates the tasks for run_workers. The first is for the thread of `parent`. */
task *worker_tasks(task *parent, size_t count);

/* `worker` is below the task's `threads`, and tells which scratch space to use. */
typedef bool item_function(void *context, task *t, size_t worker, size_t item);

/* Runs every item once. Of several failures, the lowest item's is reported. Loops may nest: a
 * thread that runs out of items joins the loops inside the others.
 *
 * `stage` names the work for the progress callback, which is then called ten times a second
 * however long an item takes. Loops and reports of the same stage inside an item say how far that
 * item has come. NULL suits short items, and goes on reporting the stage before. */
bool parallel_for(task *t, const char *stage, size_t items, item_function *run, void *context);

/* Inside an item: its next loop of the same stage is only this much of the work that is left. */
void weigh_next_loop(task *t, unsigned percent);

typedef struct item_range {
    size_t start, end, worker;
} item_range;

typedef bool range_function(void *context, task *t, item_range r);

/* The same for the numbers below `count`, `size` of them to an item. */
bool parallel_ranges(task *t, const char *stage, size_t count, size_t size, range_function *run,
                     void *context);
