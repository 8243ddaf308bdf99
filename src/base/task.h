/* A job is one call of the public API; a task is one thread's share of it. Internal functions that
 * can fail take the task, and return false or NULL after filling its error. */
#pragma once

#include "base/memory.h"
#include "termsift.h"

#include <locale.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* The caller's callbacks. Either function may be NULL. */
typedef struct callbacks {
    termsift_message_callback *on_message;
    termsift_progress_callback *on_progress;
    void *message_user, *progress_user;
} callbacks;

/* See platform/job_locale.h. */
typedef struct job_locale {
    locale_t own, callers;
} job_locale;

/* The warnings so far, each with its NUL, for the page of --report. */
typedef struct warning_log {
    char text[8192];
    size_t size, left_out;
} warning_log;

/* The latest call of the progress callback. See progress.h. */
typedef struct progress_report {
    const char *stage;
    uint64_t done, total, time;
    const struct portion *source; /* if not NULL, it has a later figure than `done` */
} progress_report;

/* What all parts of a job share. api/job.c sets it up. */
typedef struct job {
    pool memory;
    uint64_t granted_memory;   /* --max-memory, or 0 if it was not given */
    const char *memory_advice; /* how the job could need less, or NULL */
    size_t threads;
    struct crew *crew;
    bool is_tiny;  /* so that starting a thread would take longer than the job */
    uint64_t seed; /* of every random choice */
    const struct kernels *kernels;
    struct overwrite_guard *inputs; /* the files that no output may replace */
    callbacks callbacks;
    progress_report latest;
    _Atomic bool is_cancelled;
    bool is_quiet; /* drops notices */
    job_locale locale;
    warning_log warnings;
    const char *report_title; /* or NULL */
} job;

struct task {
    job *job; /* NULL while a handle is being filled */
    pool *memory;
    bool is_caller;       /* only the caller's thread may run callbacks */
    bool is_silent;       /* drops notices and warnings, as for a fold */
    size_t threads;       /* the most that one of its loops may use */
    struct portion *item; /* of the named loop that it runs in, or NULL */
    termsift_error error;
};

/* For a repeated step: returns a copy of `outer` that allocates from `scratch`, under the same
 * memory limit. step_end frees that pool, passes an error on to `outer`, and returns `ok`. */
task step_begin(const task *outer, pool *scratch);
bool step_end(task *outer, task *step, bool ok);

/* Returns the task's status, and copies a failure to `error` unless that is NULL. */
termsift_status task_outcome(const task *t, termsift_error *error);

/* set_system_error reads errno. To an error that is set, extend_error adds words, and
 * suggest_options a `try:` line. */
void set_error(task *t, termsift_status status, const char *format, ...) PRINTF_LIKE(3);
void extend_error(task *t, const char *format, ...) PRINTF_LIKE(2);
void set_system_error(task *t, const char *action, const char *path);
void suggest_options(task *t, const char *format, ...) PRINTF_LIKE(2);

/* Macros, so that compilers and analysers see that the result is false. */
#define fail(...) (set_error(__VA_ARGS__), false)
#define fail_usage(t, ...) fail(t, TERMSIFT_ERROR_USAGE, __VA_ARGS__)
#define fail_data(t, ...) fail(t, TERMSIFT_ERROR_DATA, __VA_ARGS__)
#define fail_memory(t) fail(t, TERMSIFT_ERROR_MEMORY, "out of memory")
#define fail_system(t, action, path) (set_system_error(t, action, path), false)

/* These call the message callback, unless the task is silent or is not on the caller's thread. */
void send_message(task *t, termsift_level level, const char *format, ...) PRINTF_LIKE(3);
#define notify(t, ...) send_message(t, TERMSIFT_NOTICE, __VA_ARGS__)
#define warn(t, ...) send_message(t, TERMSIFT_WARNING, __VA_ARGS__)

/* Calls the progress callback, or says how far an item of a loop has come; see threads.h. `stage`
 * must outlast the job. Fails, on any thread, once the callback has cancelled the job. */
bool report_progress(task *t, const char *stage, uint64_t done, uint64_t total);
