/* Passes matrices in compressed sparse row (CSR) form into the library and out of it. */
#include "native.h"

typedef struct csr_buffers {
    Py_buffer starts, columns, values; /* of int64_t, uint32_t and double */
} csr_buffers;

static size_t row_count(const csr_buffers *r)
{
    return r->starts.len ? (size_t)r->starts.len / sizeof(int64_t) - 1 : 0;
}

static bool check_starts(const csr_buffers *r)
{
    const int64_t *starts = r->starts.buf;
    for (size_t i = 0; i < row_count(r); i++)
        if (starts[i] < 0 || starts[i] > starts[i + 1] ||
            starts[i + 1] > r->columns.len / (int64_t)sizeof(uint32_t) ||
            starts[i + 1] > r->values.len / (int64_t)sizeof(double))
            return PyErr_Format(PyExc_ValueError, "the matrix is malformed at row %zu", i);
    return true;
}

static bool add_rows(termsift_data *data, const csr_buffers *r, const batch_labels *l)
{
    const int64_t *starts = r->starts.buf;
    const uint32_t *columns = r->columns.buf;
    const double *values = r->values.buf;
    termsift_error error;
    termsift_status status = TERMSIFT_OK;
    PyThreadState *thread = PyEval_SaveThread();
    for (size_t i = 0; status == TERMSIFT_OK && i < row_count(r); i++) {
        label_set set = batch_labels_at(l, i);
        status = termsift_data_add_vector(data, columns + starts[i], values + starts[i],
                                          (size_t)(starts[i + 1] - starts[i]), set.names, set.count,
                                          &error);
    }
    PyEval_RestoreThread(thread);
    return status == TERMSIFT_OK || raise_error(&error);
}

static PyObject *add_vectors(PyObject *module, PyObject *arguments)
{
    (void)module;
    termsift_data *data;
    csr_buffers r;
    PyObject *labels;
    batch_labels l;
    if (!PyArg_ParseTuple(arguments, "O&y*y*y*O", to_data, &data, &r.starts, &r.columns, &r.values,
                          &labels))
        return NULL;
    bool ok = check_starts(&r) && batch_labels_open(&l, labels);
    if (ok) {
        ok = batch_labels_cover(&l, row_count(&r)) && add_rows(data, &r, &l);
        batch_labels_close(&l);
    }
    PyBuffer_Release(&r.starts);
    PyBuffer_Release(&r.columns);
    PyBuffer_Release(&r.values);
    return ok ? Py_BuildValue("") : NULL;
}

static PyObject *copy_of(const void *items, size_t count, size_t size)
{
    return PyByteArray_FromStringAndSize(items, (Py_ssize_t)(count * size));
}

static PyObject *export_matrix(const termsift_matrix *m)
{
    size_t count = termsift_matrix_rows(m);
    const uint64_t *starts = termsift_matrix_starts(m);
    PyObject *result = NULL, *columns = NULL, *values = NULL;
    PyObject *terms = table_columns(termsift_matrix_terms(m));
    if (terms && (columns = copy_of(termsift_matrix_columns(m), starts[count], sizeof(uint32_t))) &&
        (values = copy_of(termsift_matrix_values(m), starts[count], sizeof(double))))
        result = Py_BuildValue("NOOO", copy_of(starts, count + 1, sizeof *starts), columns, values,
                               terms);
    Py_XDECREF(terms);
    Py_XDECREF(columns);
    Py_XDECREF(values);
    return result;
}

static PyObject *end_with_matrix(call *c, termsift_status status, termsift_matrix *m)
{
    PyObject *result = call_end(c, status) ? export_matrix(m) : NULL;
    termsift_matrix_free(m);
    return result;
}

static PyObject *fit_matrix(PyObject *module, PyObject *arguments)
{
    (void)module;
    termsift_data *data;
    PyObject *settings;
    termsift_matrix *m;
    call c;
    if (!PyArg_ParseTuple(arguments, "O&O", to_data, &data, &settings) || !call_begin(&c, settings))
        return NULL;
    termsift_status status = termsift_matrix_fit(data, c.options, &m, &c.error);
    return end_with_matrix(&c, status, m);
}

/* Returns pointers to the `count` NUL-terminated strings in `terms`. Free with PyMem_Free. */
static const char **split_terms(const char *terms, size_t size, size_t count)
{
    const char **list = PyMem_Malloc(count * sizeof *list);
    if (!list)
        return (const char **)PyErr_NoMemory();
    const char *end = terms + size;
    for (size_t i = 0; i < count; i++) {
        const char *nul = memchr(terms, '\0', (size_t)(end - terms));
        list[i] = nul ? terms : NULL; /* the library refuses NULL */
        terms = nul ? nul + 1 : end;
    }
    return list;
}

static PyObject *apply_matrix(PyObject *module, PyObject *arguments)
{
    (void)module;
    termsift_data *data;
    PyObject *settings, *result = NULL;
    const char *joined;
    Py_ssize_t size;
    Py_buffer idf;
    call c;
    if (!PyArg_ParseTuple(arguments, "O&Oy#y*", to_data, &data, &settings, &joined, &size, &idf))
        return NULL;
    size_t count = (size_t)idf.len / sizeof(double);
    const char **terms = split_terms(joined, (size_t)size, count);
    if (terms && call_begin(&c, settings)) {
        termsift_matrix *m;
        termsift_status status =
            termsift_matrix_apply(data, c.options, terms, idf.buf, count, &m, &c.error);
        result = end_with_matrix(&c, status, m);
    }
    PyMem_Free(terms);
    PyBuffer_Release(&idf);
    return result;
}

PyMethodDef matrix_functions[] = {
    {"add_vectors", add_vectors, METH_VARARGS, NULL},
    {"fit_matrix", fit_matrix, METH_VARARGS, NULL},
    {"apply_matrix", apply_matrix, METH_VARARGS, NULL},
    {0},
};
