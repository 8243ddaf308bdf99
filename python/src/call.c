/* Runs one call of the library without the GIL, and turns its outcome into Python exceptions. */
#include "native.h"

#include <time.h>

/* Taking the GIL from a busy thread costs milliseconds, so signals are checked only this often. */
#define SECONDS_BETWEEN_CHECKS 0.1

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* Messages wait for the end of the call, where a warning may safely become an exception. */
static void queue_message(void *user, termsift_level level, const char *message)
{
    call *c = user;
    if (c->has_raised)
        return;
    PyEval_RestoreThread(c->thread);
    PyObject *entry = Py_BuildValue("iy", (int)level, message);
    c->has_raised = !entry || PyList_Append(c->messages, entry) < 0;
    Py_XDECREF(entry);
    c->thread = PyEval_SaveThread();
}

static int check_signals(void *user, const char *stage, uint64_t done, uint64_t total)
{
    (void)stage, (void)done, (void)total;
    call *c = user;
    if (!c->has_raised && now() >= c->next_check) {
        PyEval_RestoreThread(c->thread);
        c->has_raised = PyErr_CheckSignals() < 0;
        c->thread = PyEval_SaveThread();
        c->next_check = now() + SECONDS_BETWEEN_CHECKS;
    }
    return c->has_raised;
}

PyObject *raise_error(const termsift_error *error)
{
    PyObject *module = PyImport_ImportModule("termsift._errors");
    if (module)
        Py_XDECREF(PyObject_CallMethod(module, "raise_error", "iyy", (int)error->status,
                                       error->message, error->suggestion));
    Py_XDECREF(module);
    return NULL;
}

static bool issue_messages(PyObject *messages)
{
    if (!PyList_Size(messages))
        return true;
    PyObject *module = PyImport_ImportModule("termsift._errors");
    PyObject *none = module ? PyObject_CallMethod(module, "issue_messages", "O", messages) : NULL;
    Py_XDECREF(module);
    Py_XDECREF(none);
    return none != NULL;
}

static bool set_options(call *c, PyObject *settings)
{
    Py_ssize_t count = PyList_Size(settings);
    for (Py_ssize_t i = 0; i < count; i++) {
        const char *name, *value;
        if (!PyArg_ParseTuple(PyList_GetItem(settings, i), "yy", &name, &value))
            return false;
        if (strcmp(name, "output") == 0)
            c->output = value;
        else if (termsift_options_set(c->options, name, value, &c->error) != TERMSIFT_OK)
            return raise_error(&c->error);
    }
    return count >= 0;
}

static void release(call *c)
{
    termsift_options_free(c->options);
    Py_XDECREF(c->messages);
}

bool call_begin(call *c, PyObject *settings)
{
    *c = (call){.options = termsift_options_new(), .next_check = now() + SECONDS_BETWEEN_CHECKS};
    if (!c->options)
        return PyErr_NoMemory();
    if (!(c->messages = PyList_New(0)) || !set_options(c, settings)) {
        release(c);
        return false;
    }
    termsift_options_on_message(c->options, queue_message, c);
    termsift_options_on_progress(c->options, check_signals, c);
    c->thread = PyEval_SaveThread();
    return true;
}

bool call_end(call *c, termsift_status status)
{
    PyEval_RestoreThread(c->thread);
    bool ok = !c->has_raised && PyErr_CheckSignals() == 0 && issue_messages(c->messages) &&
              (status == TERMSIFT_OK || raise_error(&c->error));
    release(c);
    return ok;
}
