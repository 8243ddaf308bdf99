/* How far a stage has come, when other threads do its work. They add to its portions, and the
 * caller's thread reads those and calls back. report_progress, in task.h, is all that most need. */
#pragma once

#include "base/task.h"

enum { REPORT_MILLISECONDS = 100 };

/* A loop, or one of its items. A loop of the same stage inside an item is a part of that item. */
typedef struct portion {
    const char *stage;
    struct portion *whole; /* or NULL */
    uint64_t size;
    _Atomic uint64_t done;
    unsigned kept_back; /* of an item: the percentage of its rest that the next loop leaves */
} portion;

/* Starts a loop's portion. The outermost is reported from here on, until portion_end. */
bool portion_begin(task *t, const char *stage, portion *p);
void portion_end(task *t, portion *p);

/* Raises `done` for an item, and for all that it is a part of. */
void portion_advance(portion *p, uint64_t done);

static inline bool shows_progress(const task *t)
{
    return t->is_caller && t->job->callbacks.on_progress;
}

/* Reports the latest stage again, if that is due. Fails if the job is cancelled. */
bool repeat_progress(task *t);

/* The same now and then, for a plain loop over millions of rows. */
static inline bool keep_reporting(task *t, size_t index)
{
    return index % 65536 != 65535 || repeat_progress(t);
}
