/* A job is one call of the public API; a task is one thread's share of it. Internal functions that
 * can fail take the task, and return false or NULL after filling its error. */
#pragma once

#include "base/memory.h"
#include "termsift.h"

#include <locale.h>
#include <stdbool.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* How a job speaks to its caller. Either function may be NULL. */
typedef struct callbacks {
    termsift_message_callback *on_message;
    termsift_progress_callback *on_progress;
    void *message_user, *progress_user;
} callbacks;

/* See platform/job_locale.h. */
typedef struct job_locale {
    locale_t own, callers;
} job_locale;

/* What all parts of a job share. api/job.c sets it up. */
typedef struct job {
    pool memory;
    size_t threads;
    uint64_t seed; /* for all that is random */
    const struct kernels *kernels;
    struct overwrite_guard *inputs; /* the files that no output may replace */
    callbacks callbacks;
    bool is_quiet; /* drops notices */
    job_locale locale;
} job;

struct task {
    job *job; /* NULL while a handle is being filled */
    pool *memory;
    bool is_caller; /* only the caller's thread may run callbacks */
    bool is_silent; /* drops notices and warnings, as for a fold */
    size_t threads; /* its share of the job's */
    termsift_error error;
};

/* A task like `outer`, whose memory is `scratch`. step_end frees that, passes a failure on to
 * `outer`, and returns `ok`. */
task step_begin(const task *outer, pool *scratch);
bool step_end(task *outer, task *step, bool ok);

/* Hands the task's outcome to the caller of the API. */
termsift_status task_outcome(const task *t, termsift_error *error);

void set_error(task *t, termsift_status status, const char *format, ...) PRINTF_LIKE(3);
void set_system_error(task *t, const char *action, const char *path);
void suggest_options(task *t, const char *format, ...) PRINTF_LIKE(2);

/* Macros, so that compilers and analysers see that the result is false. */
#define fail(...) (set_error(__VA_ARGS__), false)
#define fail_usage(t, ...) fail(t, TERMSIFT_ERROR_USAGE, __VA_ARGS__)
#define fail_data(t, ...) fail(t, TERMSIFT_ERROR_DATA, __VA_ARGS__)
#define fail_memory(t) fail(t, TERMSIFT_ERROR_MEMORY, "out of memory")
#define fail_system(t, action, path) (set_system_error(t, action, path), false)

void notify(task *t, const char *format, ...) PRINTF_LIKE(2);
void warn(task *t, const char *format, ...) PRINTF_LIKE(2);

/* False if the caller cancels. */
bool report_progress(task *t, const char *stage, uint64_t done, uint64_t total);
