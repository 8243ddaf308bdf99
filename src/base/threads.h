/* Parallel loops. The calling thread takes part, and all threads are joined before a return. */
#pragma once

#include "base/task.h"

/* Runs `work` for workers 0 to count - 1. If the system refuses a thread, that worker runs on the
 * caller's thread afterwards. A worker's error is left in its own task. */
void run_workers(task *tasks, size_t count, void (*work)(void *context, task *t, size_t worker),
                 void *context);

/* Allocates the tasks for run_workers. The first is for the thread of `parent`. */
task *worker_tasks(task *parent, size_t count);

/* `worker` is below the job's thread count, and tells which scratch space to use. */
typedef bool item_function(void *context, task *t, size_t worker, size_t item);

/* Runs every item once. Of several failures, the lowest item's is reported. `stage` names the
 * work for the progress callback, or is NULL. Loops may nest: workers share out the threads. */
bool parallel_for(task *t, const char *stage, size_t items, item_function *run, void *context);
