/* The threads of one job. They start when there is work for them, and serve all its loops, so a
 * thread that has finished its own part of a loop helps with the loops inside the other parts. */
#pragma once

#include "base/task.h"

typedef struct crew {
    job *job;
    pthread_mutex_t lock; /* guards all the rest, and the teams */
    pthread_cond_t needed;
    struct team *open; /* the teams that still want workers, the latest first */
    size_t wanted;     /* by all of those */
    size_t places;     /* how many more threads may work at once */
    size_t idle, called;
    ARRAY(pthread_t) threads;
    bool is_dismissed;
} crew;

/* crew_end joins the threads. */
void crew_begin(crew *c, job *j);
void crew_end(crew *c);

typedef void worker_function(void *context, task *t, size_t worker);

/* Runs `work` for workers 0 to count - 1, each with its own task, and waits for them. The thread of
 * `owner` runs worker 0, and any that no other thread is free for. If it `only_watches`, it leaves
 * even those to others where it can, and so is always free to report progress. */
void crew_run(task *owner, task *tasks, size_t count, bool only_watches, worker_function *work,
              void *context);
