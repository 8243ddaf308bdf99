#include "base/task.h"

#include "base/unicode.h"
#include "base/wording.h"

#include <errno.h>

task step_begin(const task *outer, pool *scratch)
{
    task step = *outer;
    pool_init(scratch, 0);
    scratch->budget = outer->memory->budget;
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

void extend_error(task *t, const char *format, ...)
{
    size_t used = strlen(t->error.message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(t->error.message + used, sizeof t->error.message - used, format, arguments);
    va_end(arguments);
    t->error.message[used + utf8_valid_size(slice_of(t->error.message + used))] = '\0';
}

void set_system_error(task *t, const char *action, const char *path)
{
    int code = errno;
    set_error(t, code == ENOMEM ? TERMSIFT_ERROR_MEMORY : TERMSIFT_ERROR_IO, "cannot %s %s: %s",
              action, shown_path(path).text, strerror(code));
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

static void log_warning(warning_log *log, const char *message)
{
    size_t size = strlen(message) + 1;
    if (size > sizeof log->text - log->size) {
        log->left_out++;
        return;
    }
    memcpy(log->text + log->size, message, size);
    log->size += size;
}

void send_message(task *t, termsift_level level, const char *format, ...)
{
    const callbacks *caller = &t->job->callbacks;
    if (!t->is_caller || t->is_silent || (t->job->is_quiet && level == TERMSIFT_NOTICE))
        return;
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (level == TERMSIFT_WARNING)
        log_warning(&t->job->warnings, message);
    if (!caller->on_message)
        return;
    uselocale(t->job->locale.callers);
    caller->on_message(caller->message_user, level, message);
    uselocale(t->job->locale.own);
}
