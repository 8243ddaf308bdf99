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
    const termsift_table *table = termsift_matrix_terms(m);
    PyObject *terms = table ? table_contents(table) : Py_BuildValue("");
    if (terms && (columns = copy_of(termsift_matrix_columns(m), starts[count], sizeof(uint32_t))) &&
        (values = copy_of(termsift_matrix_values(m), starts[count], sizeof(double))))
        result = Py_BuildValue("NOOO", copy_of(starts, count + 1, sizeof *starts), columns, values,
                               terms);
    Py_XDECREF(terms);
    Py_XDECREF(columns);
    Py_XDECREF(values);
    return result;
}

PyObject *end_with_matrix(call *c, termsift_status status, termsift_matrix *m)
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

const char **split_texts(const char *joined, Py_ssize_t size, size_t *count)
{
    *count = 0;
    for (Py_ssize_t i = 0; i < size; i++)
        *count += !joined[i];
    const char **list = PyMem_Malloc(*count * sizeof *list);
    if (!list)
        return (const char **)PyErr_NoMemory();
    for (size_t i = 0; i < *count; joined += strlen(joined) + 1)
        list[i++] = joined;
    return list;
}

static PyObject *open_vectorizer(termsift_terms *terms, PyObject *idf, PyObject *settings,
                                 bool lists_columns)
{
    Py_buffer view;
    if (PyObject_GetBuffer(idf, &view, PyBUF_SIMPLE) < 0)
        return NULL;
    /* A memoryview holds its memory for as long as it lives. The library refuses NULL. */
    terms->idf = (size_t)view.len >= terms->count * sizeof(double) ? view.buf : NULL;
    PyBuffer_Release(&view);
    termsift_vectorizer *v;
    termsift_table *columns = NULL;
    call c;
    if (!call_begin(&c, settings))
        return NULL;
    termsift_status status =
        termsift_vectorizer_new(terms, c.options, &v, lists_columns ? &columns : NULL, &c.error);
    bool ok = call_end(&c, status);
    PyObject *handle = ok ? wrap_vectorizer(v) : NULL;
    PyObject *result = handle ? Py_BuildValue("NN", handle, table_columns(columns)) : NULL;
    if (!ok)
        termsift_vectorizer_free(v);
    termsift_table_free(columns);
    return result;
}

static PyObject *new_vectorizer(PyObject *module, PyObject *arguments)
{
    (void)module;
    const char *joined_terms, *joined_fields;
    Py_ssize_t terms_size, fields_size;
    PyObject *idf, *settings;
    unsigned long long documents, stemmer_version;
    int lists_columns;
    if (!PyArg_ParseTuple(arguments, "y#O!y#KKOp", &joined_terms, &terms_size, &PyMemoryView_Type,
                          &idf, &joined_fields, &fields_size, &documents, &stemmer_version,
                          &settings, &lists_columns))
        return NULL;
    termsift_terms given = {.documents = documents, .stemmer_version = stemmer_version};
    const char **terms = split_texts(joined_terms, terms_size, &given.count);
    const char **fields =
        terms ? split_texts(joined_fields, fields_size, &given.field_count) : NULL;
    given.terms = terms;
    given.fields = fields;
    PyObject *result = fields ? open_vectorizer(&given, idf, settings, lists_columns) : NULL;
    PyMem_Free(terms);
    PyMem_Free(fields);
    return result;
}

static PyObject *apply_vectorizer(PyObject *module, PyObject *arguments)
{
    (void)module;
    termsift_vectorizer *v;
    termsift_data *data;
    PyObject *settings;
    termsift_matrix *m;
    call c;
    if (!PyArg_ParseTuple(arguments, "O&O&O", to_vectorizer, &v, to_data, &data, &settings) ||
        !call_begin(&c, settings))
        return NULL;
    termsift_status status = termsift_vectorizer_apply(v, data, c.options, &m, &c.error);
    return end_with_matrix(&c, status, m);
}

PyMethodDef matrix_functions[] = {
    {"add_vectors", add_vectors, METH_VARARGS, NULL},
    {"fit_matrix", fit_matrix, METH_VARARGS, NULL},
    {"new_vectorizer", new_vectorizer, METH_VARARGS, NULL},
    {"apply_vectorizer", apply_vectorizer, METH_VARARGS, NULL},
    {0},
};
