/* Adds columns in Arrow's format to a termsift_data, without making Python objects of their cells:
 * texts as documents, and structs as a data frame. */
#include "native.h"

static bool add_texts(termsift_data *data, const arrow_array *a, unsigned width,
                      const batch_labels *labels, size_t first)
{
    termsift_error error;
    termsift_status status = TERMSIFT_OK;
    PyThreadState *thread = PyEval_SaveThread();
    for (int64_t i = 0; status == TERMSIFT_OK && i < a->length; i++) {
        size_t size = 0;
        int64_t place = a->offset + i;
        const char *text = arrow_is_null(a, place) ? "" : arrow_text(a, width, place, &size);
        label_set set = batch_labels_at(labels, first + (size_t)i);
        status = termsift_data_add_document(data, text, size, set.names, set.count, &error);
    }
    PyEval_RestoreThread(thread);
    return status == TERMSIFT_OK ? PyErr_CheckSignals() == 0 : raise_error(&error) != NULL;
}

static PyObject *add_arrow(PyObject *module, PyObject *arguments)
{
    (void)module;
    termsift_data *data;
    const arrow_column *c;
    PyObject *labelling;
    batch_labels labels;
    if (!PyArg_ParseTuple(arguments, "O&O&O", to_data, &data, to_column, &c, &labelling) ||
        !batch_labels_open(&labels, labelling))
        return NULL;
    unsigned width = arrow_text_width(c->schema.format);
    bool ok = batch_labels_cover(&labels, (size_t)c->rows);
    for (size_t i = 0, added = 0; ok && width && i < c->count;
         added += (size_t)c->chunks[i++].length)
        ok = add_texts(data, &c->chunks[i], width, &labels, added);
    batch_labels_close(&labels);
    return ok ? PyBool_FromLong(width) : NULL;
}

/* A stream that lends a column's chunks. Each holds a reference to the column, so the data must be
 * filled and freed with the GIL. */
typedef struct loan {
    PyObject *capsule;
    const arrow_column *column;
    size_t next;
} loan;

static void return_schema(arrow_schema *schema)
{
    Py_DECREF(schema->private_data);
    schema->release = NULL;
}

static void return_chunk(arrow_array *chunk)
{
    Py_DECREF(chunk->private_data);
    chunk->release = NULL;
}

static int lend_schema(arrow_stream *stream, arrow_schema *out)
{
    const loan *l = stream->private_data;
    Py_INCREF(l->capsule);
    *out = l->column->schema;
    out->private_data = l->capsule;
    out->release = return_schema;
    return 0;
}

static int lend_chunk(arrow_stream *stream, arrow_array *out)
{
    loan *l = stream->private_data;
    out->release = NULL;
    if (l->next < l->column->count) {
        Py_INCREF(l->capsule);
        *out = l->column->chunks[l->next++];
        out->private_data = l->capsule;
        out->release = return_chunk;
    }
    return 0;
}

static void end_loan(arrow_stream *stream)
{
    stream->release = NULL;
}

static PyObject *add_frame(PyObject *module, PyObject *arguments)
{
    (void)module;
    termsift_data *data;
    loan l = {0};
    termsift_error error;
    if (!PyArg_ParseTuple(arguments, "O&O", to_data, &data, &l.capsule) ||
        !to_column(l.capsule, &l.column))
        return NULL;
    arrow_stream stream = {lend_schema, lend_chunk, NULL, end_loan, &l};
    if (termsift_data_add_arrow(data, &stream, &error) != TERMSIFT_OK)
        return raise_error(&error);
    Py_RETURN_NONE;
}

PyMethodDef arrow_functions[] = {
    {"add_arrow", add_arrow, METH_VARARGS, NULL},
    {"add_frame", add_frame, METH_VARARGS, NULL},
    {0},
};
