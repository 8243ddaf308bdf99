/* Bindings of the steps of selecting and training across machines. */
#include "native.h"

typedef struct shard_collector {
    call call;
    PyObject *shards;
} shard_collector;

static int append_shard(void *user, size_t index, const void *bytes, size_t size)
{
    (void)index; /* shards arrive in order */
    shard_collector *r = user;
    if (r->call.has_raised)
        return 1;
    PyEval_RestoreThread(r->call.thread);
    PyObject *shard = PyBytes_FromStringAndSize(bytes, (Py_ssize_t)size);
    r->call.has_raised = !shard || PyList_Append(r->shards, shard) < 0;
    Py_XDECREF(shard);
    r->call.thread = PyEval_SaveThread();
    return r->call.has_raised;
}

static PyObject *count_shards(PyObject *module, PyObject *arguments)
{
    (void)module;
    termsift_data *data;
    PyObject *settings;
    Py_ssize_t count;
    shard_collector r;
    if (!PyArg_ParseTuple(arguments, "O&On", to_data, &data, &settings, &count) ||
        !(r.shards = PyList_New(0)))
        return NULL;
    if (!call_begin(&r.call, settings) ||
        !call_end(&r.call, termsift_shards_count(data, r.call.options, (size_t)count, append_shard,
                                                 &r, &r.call.error)))
        Py_CLEAR(r.shards);
    return r.shards;
}

/* Serialised shards, borrowed from a tuple of bytes, which no other thread can change. */
typedef struct inputs {
    const void **bytes;
    size_t *sizes, count;
    PyObject *settings;

    /* Only for a round. */
    const char *request;
    Py_ssize_t request_size;
    termsift_data *data;
} inputs;

static bool inputs_open(inputs *in, PyObject *arguments)
{
    PyObject *tuple;
    *in = (inputs){0};
    if (!PyArg_ParseTuple(arguments, "O!O|y#O&", &PyTuple_Type, &tuple, &in->settings, &in->request,
                          &in->request_size, to_data, &in->data))
        return false;
    in->count = (size_t)PyTuple_Size(tuple);
    in->bytes = PyMem_Calloc(in->count, sizeof *in->bytes);
    in->sizes = PyMem_Calloc(in->count, sizeof *in->sizes);
    if (!in->bytes || !in->sizes)
        return PyErr_NoMemory();
    for (size_t i = 0; i < in->count; i++) {
        char *bytes;
        Py_ssize_t size;
        if (PyBytes_AsStringAndSize(PyTuple_GetItem(tuple, (Py_ssize_t)i), &bytes, &size) < 0)
            return false;
        in->bytes[i] = bytes;
        in->sizes[i] = (size_t)size;
    }
    return true;
}

static void inputs_close(inputs *in)
{
    PyMem_Free(in->bytes);
    PyMem_Free(in->sizes);
}

typedef termsift_status reduction(const void *const *, const size_t *, size_t,
                                  const termsift_options *, termsift_shard_callback *, void *,
                                  termsift_error *);

static PyObject *reduce(reduction *step, PyObject *arguments)
{
    inputs in;
    shard_collector r = {0};
    bool ok = inputs_open(&in, arguments) && (r.shards = PyList_New(0)) &&
              call_begin(&r.call, in.settings) &&
              call_end(&r.call, step(in.bytes, in.sizes, in.count, r.call.options, append_shard, &r,
                                     &r.call.error));
    PyObject *result = ok ? PySequence_GetItem(r.shards, 0) : NULL;
    Py_XDECREF(r.shards);
    inputs_close(&in);
    return result;
}

static PyObject *merge_shards(PyObject *module, PyObject *arguments)
{
    (void)module;
    return reduce(termsift_shards_merge, arguments);
}

static PyObject *digest_shards(PyObject *module, PyObject *arguments)
{
    (void)module;
    return reduce(termsift_shards_digest, arguments);
}

static PyObject *select_digests(PyObject *module, PyObject *arguments)
{
    (void)module;
    inputs in;
    call c;
    termsift_table *table = NULL;
    bool ok = inputs_open(&in, arguments) && call_begin(&c, in.settings) &&
              call_end(&c, termsift_shards_select(in.bytes, in.sizes, in.count, c.options, &table,
                                                  &c.error));
    inputs_close(&in);
    if (ok)
        return table_export(table);
    termsift_table_free(table);
    return NULL;
}

static PyObject *answer_round(PyObject *module, PyObject *arguments)
{
    (void)module;
    inputs in;
    shard_collector r = {0};
    if (!inputs_open(&in, arguments) || !(r.shards = PyList_New(0)) ||
        !call_begin(&r.call, in.settings) ||
        !call_end(&r.call, termsift_rounds_answer(in.request, (size_t)in.request_size, in.data,
                                                  in.bytes, in.sizes, in.count, r.call.options,
                                                  append_shard, &r, &r.call.error)))
        Py_CLEAR(r.shards);
    inputs_close(&in);
    return r.shards;
}

typedef struct driver {
    call call;
    PyObject *run, *answer;
} driver;

static int run_round(void *user, termsift_round round, const void *request, size_t request_size,
                     const void **answer, size_t *answer_size)
{
    driver *d = user;
    char *bytes = NULL;
    Py_ssize_t size = 0;
    if (d->call.has_raised)
        return 1;
    PyEval_RestoreThread(d->call.thread);
    Py_CLEAR(d->answer);
    d->answer = PyObject_CallFunction(d->run, "iy#", (int)round, request, (Py_ssize_t)request_size);
    d->call.has_raised = !d->answer || PyBytes_AsStringAndSize(d->answer, &bytes, &size) < 0;
    d->call.thread = PyEval_SaveThread();
    *answer = bytes;
    *answer_size = (size_t)size;
    return d->call.has_raised;
}

static PyObject *train_in_rounds(PyObject *module, PyObject *arguments)
{
    (void)module;
    driver d = {0};
    PyObject *settings;
    termsift_model *model = NULL;
    termsift_table *trials = NULL;
    if (!PyArg_ParseTuple(arguments, "OO", &d.run, &settings) || !call_begin(&d.call, settings))
        return NULL;
    termsift_status status =
        termsift_rounds_train(d.call.options, run_round, &d, &model, &trials, &d.call.error);
    PyObject *result = end_with_training(&d.call, status, model, trials);
    Py_XDECREF(d.answer);
    return result;
}

PyMethodDef shard_functions[] = {
    {"answer_round", answer_round, METH_VARARGS, NULL},
    {"train_in_rounds", train_in_rounds, METH_VARARGS, NULL},
    {"count_shards", count_shards, METH_VARARGS, NULL},
    {"merge_shards", merge_shards, METH_VARARGS, NULL},
    {"digest_shards", digest_shards, METH_VARARGS, NULL},
    {"select_digests", select_digests, METH_VARARGS, NULL},
    {0},
};
