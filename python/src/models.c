/* Bindings that train, load, save and apply models. */
#include "native.h"

#include <stdlib.h>

static PyObject *end_with_model(call *c, termsift_status status, termsift_model *model)
{
    if (call_end(c, status))
        return wrap_model(model);
    termsift_model_free(model);
    return NULL;
}

PyObject *end_with_training(call *c, termsift_status status, termsift_model *model,
                            termsift_table *trials)
{
    PyObject *handle = end_with_model(c, status, model);
    PyObject *result = handle ? Py_BuildValue("NN", handle, table_columns(trials)) : NULL;
    termsift_table_free(trials);
    return result;
}

static PyObject *train(PyObject *module, PyObject *arguments)
{
    (void)module;
    termsift_data *data;
    PyObject *settings;
    termsift_model *model = NULL;
    termsift_table *trials = NULL;
    call c;
    if (!PyArg_ParseTuple(arguments, "O&O", to_data, &data, &settings) || !call_begin(&c, settings))
        return NULL;
    termsift_status status = termsift_train(data, c.options, &model, &trials, &c.error);
    return end_with_training(&c, status, model, trials);
}

typedef termsift_status model_reader(const char *, const termsift_options *, termsift_model **,
                                     termsift_error *);

static PyObject *read_model(model_reader *reader, PyObject *arguments)
{
    const char *path;
    PyObject *settings;
    termsift_model *model = NULL;
    call c;
    if (!PyArg_ParseTuple(arguments, "yO", &path, &settings) || !call_begin(&c, settings))
        return NULL;
    termsift_status status = reader(path, c.options, &model, &c.error);
    return end_with_model(&c, status, model);
}

static PyObject *load_model(PyObject *module, PyObject *arguments)
{
    (void)module;
    return read_model(termsift_model_load, arguments);
}

static PyObject *import_model(PyObject *module, PyObject *arguments)
{
    (void)module;
    return read_model(termsift_model_load_json, arguments);
}

static PyObject *model_from_bytes(PyObject *module, PyObject *arguments)
{
    (void)module;
    const char *bytes;
    Py_ssize_t size;
    PyObject *settings;
    termsift_model *model = NULL;
    call c;
    if (!PyArg_ParseTuple(arguments, "y#O", &bytes, &size, &settings) || !call_begin(&c, settings))
        return NULL;
    termsift_status status =
        termsift_model_from_bytes(bytes, (size_t)size, c.options, &model, &c.error);
    return end_with_model(&c, status, model);
}

typedef termsift_status model_saver(const termsift_model *, const termsift_options *, const char *,
                                    termsift_error *);

static PyObject *write_model(model_saver *saver, PyObject *arguments)
{
    termsift_model *model;
    const char *path;
    PyObject *settings;
    call c;
    if (!PyArg_ParseTuple(arguments, "O&yO", to_model, &model, &path, &settings) ||
        !call_begin(&c, settings) || !call_end(&c, saver(model, c.options, path, &c.error)))
        return NULL;
    Py_RETURN_NONE;
}

static PyObject *save_model(PyObject *module, PyObject *arguments)
{
    (void)module;
    return write_model(termsift_model_save, arguments);
}

static PyObject *export_model(PyObject *module, PyObject *arguments)
{
    (void)module;
    return write_model(termsift_model_save_json, arguments);
}

static PyObject *model_to_bytes(PyObject *module, PyObject *arguments)
{
    (void)module;
    termsift_model *model;
    PyObject *settings;
    char *bytes = NULL;
    size_t size = 0;
    call c;
    if (!PyArg_ParseTuple(arguments, "O&O", to_model, &model, &settings))
        return NULL;
    FILE *stream = open_memstream(&bytes, &size);
    if (!stream)
        return PyErr_NoMemory();
    bool ok = call_begin(&c, settings) &&
              call_end(&c, termsift_model_write(model, c.options, stream, &c.error));
    bool is_whole = fclose(stream) == 0 && bytes;
    PyObject *result = !ok        ? NULL
                       : is_whole ? PyBytes_FromStringAndSize(bytes, (Py_ssize_t)size)
                                  : PyErr_NoMemory();
    free(bytes);
    return result;
}

static PyObject *model_terms(PyObject *module, PyObject *capsule)
{
    (void)module;
    termsift_model *model;
    const char *term;
    PyObject *list = to_model(capsule, &model) ? PyList_New(0) : NULL;
    for (size_t i = 0; list && (term = termsift_model_term(model, i)); i++) {
        PyObject *text = PyUnicode_DecodeUTF8(term, (Py_ssize_t)strlen(term), "replace");
        if (!text || PyList_Append(list, text) < 0)
            Py_CLEAR(list);
        Py_XDECREF(text);
    }
    return list;
}

static PyObject *model_with_notes(PyObject *module, PyObject *arguments)
{
    (void)module;
    termsift_model *model, *copy;
    const char *joined;
    Py_ssize_t size;
    size_t count;
    termsift_error error;
    if (!PyArg_ParseTuple(arguments, "O&y#", to_model, &model, &joined, &size))
        return NULL;
    const char **texts = split_texts(joined, size, &count);
    if (!texts)
        return NULL;
    PyThreadState *thread = PyEval_SaveThread();
    termsift_status status =
        termsift_model_with_notes(model, texts, texts + count / 2, count / 2, &copy, &error);
    PyEval_RestoreThread(thread);
    PyMem_Free(texts);
    return status == TERMSIFT_OK ? wrap_model(copy) : raise_error(&error);
}

static PyObject *model_notes(PyObject *module, PyObject *capsule)
{
    (void)module;
    termsift_model *model;
    termsift_table *table;
    termsift_error error;
    if (!to_model(capsule, &model))
        return NULL;
    return termsift_model_notes(model, &table, &error) == TERMSIFT_OK ? table_export(table)
                                                                      : raise_error(&error);
}

static PyObject *model_weights(PyObject *module, PyObject *arguments)
{
    (void)module;
    termsift_model *model;
    PyObject *settings;
    termsift_matrix *m;
    call c;
    if (!PyArg_ParseTuple(arguments, "O&O", to_model, &model, &settings) ||
        !call_begin(&c, settings))
        return NULL;
    termsift_status status = termsift_model_weights(model, c.options, &m, &c.error);
    return end_with_matrix(&c, status, m);
}

typedef termsift_status model_job(const termsift_model *, const termsift_data *,
                                  const termsift_options *, termsift_table **, termsift_error *);

static PyObject *run_model_job(model_job *job, PyObject *arguments)
{
    termsift_model *model;
    termsift_data *data;
    PyObject *settings;
    termsift_table *table;
    call c;
    if (!PyArg_ParseTuple(arguments, "O&O&O", to_model, &model, to_data, &data, &settings) ||
        !call_begin(&c, settings))
        return NULL;
    termsift_status status = job(model, data, c.options, &table, &c.error);
    return end_with_table(&c, status, table);
}

static PyObject *predict(PyObject *module, PyObject *arguments)
{
    (void)module;
    return run_model_job(termsift_predict, arguments);
}

static PyObject *explain(PyObject *module, PyObject *arguments)
{
    (void)module;
    return run_model_job(termsift_explain, arguments);
}

static PyObject *decision_values(PyObject *module, PyObject *arguments)
{
    (void)module;
    return run_model_job(termsift_decision_values, arguments);
}

static PyObject *suggest(PyObject *module, PyObject *arguments)
{
    (void)module;
    return run_model_job(termsift_suggest, arguments);
}

static PyObject *test(PyObject *module, PyObject *arguments)
{
    (void)module;
    return run_model_job(termsift_test, arguments);
}

static PyObject *inspect(PyObject *module, PyObject *arguments)
{
    (void)module;
    termsift_model *model;
    PyObject *settings;
    termsift_table *table;
    call c;
    if (!PyArg_ParseTuple(arguments, "O&O", to_model, &model, &settings) ||
        !call_begin(&c, settings))
        return NULL;
    termsift_status status = termsift_inspect(model, c.options, &table, &c.error);
    return end_with_table(&c, status, table);
}

PyMethodDef model_functions[] = {
    {"train", train, METH_VARARGS, NULL},
    {"load_model", load_model, METH_VARARGS, NULL},
    {"model_from_bytes", model_from_bytes, METH_VARARGS, NULL},
    {"import_model", import_model, METH_VARARGS, NULL},
    {"export_model", export_model, METH_VARARGS, NULL},
    {"save_model", save_model, METH_VARARGS, NULL},
    {"model_to_bytes", model_to_bytes, METH_VARARGS, NULL},
    {"model_terms", model_terms, METH_O, NULL},
    {"model_with_notes", model_with_notes, METH_VARARGS, NULL},
    {"model_notes", model_notes, METH_O, NULL},
    {"model_weights", model_weights, METH_VARARGS, NULL},
    {"decision_values", decision_values, METH_VARARGS, NULL},
    {"predict", predict, METH_VARARGS, NULL},
    {"explain", explain, METH_VARARGS, NULL},
    {"suggest", suggest, METH_VARARGS, NULL},
    {"test", test, METH_VARARGS, NULL},
    {"inspect", inspect, METH_VARARGS, NULL},
    {0},
};
