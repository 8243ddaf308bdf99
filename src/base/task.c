#include "base/task.h"

#include "base/machine.h"
#include "base/options.h"
#include "base/wording.h"

#include <errno.h>
#include <stdarg.h>

bool job_begin(job *j, task *t, const termsift_options *options)
{
    *j = (job){.options = options};
    *t = (task){.job = j, .memory = &j->memory, .is_caller = true};
    pool_init(&j->memory,
              options && options->max_memory ? options->max_memory : machine_memory() / 10 * 8);
    if (!options && !(j->options = options_default(t)))
        return false;
    t->threads = j->threads = j->options->threads ? j->options->threads : machine_cores();

    /* Numbers, archive member names and character widths must not follow the program's locale.
     * This one is private to the job's threads, and is lifted around callbacks. */
    errno = 0;
    j->locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!j->locale && errno != ENOMEM)
        j->locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!j->locale)
        return fail_memory(t);
    j->callers_locale = uselocale(j->locale);
    return true;
}

termsift_status job_end(task *t, termsift_error *error)
{
    if (t->job->locale) {
        uselocale(t->job->callers_locale);
        freelocale(t->job->locale);
    }
    pool_destroy(&t->job->memory);
    return task_outcome(t, error);
}

task step_begin(const task *outer, pool *scratch)
{
    task step = *outer;
    pool_init_within(scratch, outer->memory);
    step.memory = scratch;
    return step;
}

bool step_end(task *outer, task *step, bool ok)
{
    pool_destroy(step->memory);
    if (!ok && step->error.status != TERMSIFT_OK) /* else `outer` failed itself */
        outer->error = step->error;
    return ok;
}

termsift_status task_outcome(const task *t, termsift_error *error)
{
    if (error && t->error.status != TERMSIFT_OK)
        *error = t->error;
    return t->error.status;
}

void set_error(task *t, termsift_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(t->error.message, sizeof t->error.message, format, arguments);
    va_end(arguments);
    t->error.status = status;
    t->error.suggestion[0] = '\0';
}

void set_system_error(task *t, const char *action, const char *path)
{
    int code = errno;
    set_error(t, code == ENOMEM ? TERMSIFT_ERROR_MEMORY : TERMSIFT_ERROR_IO, "cannot %s %s: %s",
              action, shown_path(path).text, strerror_l(code, t->job->locale));
}

void suggest_options(task *t, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(t->error.suggestion, sizeof t->error.suggestion, format, arguments);
    va_end(arguments);
    if (size >= (int)sizeof t->error.suggestion)
        t->error.suggestion[0] = '\0';
}

static void send_message(task *t, termsift_level level, const char *format, va_list arguments)
{
    const termsift_options *options = t->job->options;
    if (!options->on_message || !t->is_caller || t->is_silent ||
        (options->quiet && level == TERMSIFT_NOTICE))
        return;
    char message[1024];
    vsnprintf(message, sizeof message, format, arguments);
    uselocale(t->job->callers_locale);
    options->on_message(options->message_user, level, message);
    uselocale(t->job->locale);
}

void notify(task *t, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    send_message(t, TERMSIFT_NOTICE, format, arguments);
    va_end(arguments);
}

void warn(task *t, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    send_message(t, TERMSIFT_WARNING, format, arguments);
    va_end(arguments);
}

bool report_progress(task *t, const char *stage, uint64_t done, uint64_t total)
{
    const termsift_options *options = t->job->options;
    if (!options->on_progress || !t->is_caller)
        return true;
    uselocale(t->job->callers_locale);
    int cancelled = options->on_progress(options->progress_user, stage, done, total);
    uselocale(t->job->locale);
    return !cancelled || fail(t, TERMSIFT_ERROR_CANCELLED, "cancelled");
}
