/* Adds documents to a termsift_data, from paths and from Python objects. */
#include "native.h"

enum { TEXTS_BETWEEN_CHECKS = 4096 };

static PyObject *new_data(PyObject *module, PyObject *nothing)
{
    (void)module, (void)nothing;
    return wrap_data(termsift_data_new());
}

static PyObject *add_path(PyObject *module, PyObject *arguments)
{
    (void)module;
    termsift_data *data;
    const char *path;
    termsift_error error;
    if (!PyArg_ParseTuple(arguments, "O&y", to_data, &data, &path))
        return NULL;
    if (termsift_data_add_path(data, path, &error) != TERMSIFT_OK)
        return raise_error(&error);
    Py_RETURN_NONE;
}

/* Encodes a copy, because a str would cache its own UTF-8 for as long as it lives. Lone surrogates
 * become invalid bytes, which the library warns of. `convert` handles cells of other types. */
static PyObject *bytes_of(PyObject *text, PyObject *convert)
{
    if (text && PyUnicode_Check(text))
        return PyUnicode_AsEncodedString(text, "utf-8", "surrogatepass");
    return text ? PyObject_CallFunctionObjArgs(convert, text, NULL) : NULL;
}

static bool add_text(termsift_data *data, PyObject *bytes, label_set labels)
{
    char *text;
    Py_ssize_t size;
    termsift_error error;
    if (!bytes || PyBytes_AsStringAndSize(bytes, &text, &size) < 0)
        return false;
    return termsift_data_add_document(data, text, (size_t)size, labels.names, labels.count,
                                      &error) == TERMSIFT_OK ||
           raise_error(&error);
}

static PyObject *add_texts(PyObject *module, PyObject *arguments)
{
    (void)module;
    termsift_data *data;
    PyObject *texts, *labels, *convert;
    batch_labels l;
    if (!PyArg_ParseTuple(arguments, "O&O!OO", to_data, &data, &PyList_Type, &texts, &labels,
                          &convert) ||
        !batch_labels_open(&l, labels))
        return NULL;
    Py_ssize_t count = PyList_Size(texts);
    bool ok = batch_labels_cover(&l, (size_t)count);
    for (Py_ssize_t i = 0; ok && i < count; i++) {
        PyObject *bytes = bytes_of(PyList_GetItem(texts, i), convert);
        ok = add_text(data, bytes, batch_labels_at(&l, (size_t)i)) &&
             (i % TEXTS_BETWEEN_CHECKS || PyErr_CheckSignals() == 0);
        Py_XDECREF(bytes);
    }
    batch_labels_close(&l);
    return ok ? Py_BuildValue("") : NULL;
}

PyMethodDef data_functions[] = {
    {"new_data", new_data, METH_NOARGS, NULL},
    {"add_path", add_path, METH_VARARGS, NULL},
    {"add_texts", add_texts, METH_VARARGS, NULL},
    {0},
};
