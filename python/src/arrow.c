/* Adds texts straight from Arrow's buffers, without making Python objects. Arrow's C data interface
 * fixes the layout of these structs, so no Arrow library is needed. */
#include "native.h"

typedef struct arrow_schema {
    const char *format, *name, *metadata;
    int64_t flags, child_count;
    struct arrow_schema **children, *dictionary;
    void (*release)(struct arrow_schema *);
    void *private_data;
} arrow_schema;

typedef struct arrow_array {
    int64_t length, null_count, offset, buffer_count, child_count;
    const void **buffers; /* validity, then offsets or views, then bytes */
    struct arrow_array **children, *dictionary;
    void (*release)(struct arrow_array *);
    void *private_data;
} arrow_array;

typedef struct arrow_stream {
    int (*get_schema)(struct arrow_stream *, arrow_schema *);
    int (*get_next)(struct arrow_stream *, arrow_array *);
    const char *(*get_last_error)(struct arrow_stream *);
    void (*release)(struct arrow_stream *);
    void *private_data;
} arrow_stream;

enum { MAX_INLINE_BYTES = 12 };

/* A text of up to MAX_INLINE_BYTES is stored in the view itself, starting at `prefix`. */
typedef struct arrow_view {
    int32_t size, prefix, buffer, offset;
} arrow_view;

typedef enum layout { NOT_TEXT, OFFSETS_32, OFFSETS_64, VIEWS } layout;

typedef struct column {
    termsift_data *data;
    batch_labels labels;
    layout layout;
    size_t added;
} column;

static layout layout_of(const arrow_schema *schema)
{
    const char *f = schema->format;
    return !strcmp(f, "u") || !strcmp(f, "z")     ? OFFSETS_32
           : !strcmp(f, "U") || !strcmp(f, "Z")   ? OFFSETS_64
           : !strcmp(f, "vu") || !strcmp(f, "vz") ? VIEWS
                                                  : NOT_TEXT;
}

static int64_t offset_at(const arrow_array *a, layout kind, int64_t i)
{
    return kind == OFFSETS_32 ? ((const int32_t *)a->buffers[1])[i]
                              : ((const int64_t *)a->buffers[1])[i];
}

static const char *text_at(const arrow_array *a, layout kind, int64_t i, size_t *size)
{
    const uint8_t *validity = a->buffers[0];
    *size = 0;
    if (validity && !(validity[i / 8] >> i % 8 & 1))
        return "";
    if (kind == VIEWS) {
        const arrow_view *view = (const arrow_view *)a->buffers[1] + i;
        *size = (size_t)view->size;
        return view->size <= MAX_INLINE_BYTES
                   ? (const char *)view + offsetof(arrow_view, prefix)
                   : (const char *)a->buffers[2 + view->buffer] + view->offset;
    }
    int64_t start = offset_at(a, kind, i);
    *size = (size_t)(offset_at(a, kind, i + 1) - start);
    return *size ? (const char *)a->buffers[2] + start : "";
}

static bool add_chunk(column *c, const arrow_array *a)
{
    if (!batch_labels_cover(&c->labels, c->added + (size_t)a->length))
        return false;
    termsift_error error;
    termsift_status status = TERMSIFT_OK;
    PyThreadState *thread = PyEval_SaveThread();
    for (int64_t i = 0; status == TERMSIFT_OK && i < a->length; i++) {
        size_t size;
        const char *text = text_at(a, c->layout, a->offset + i, &size);
        label_set set = batch_labels_at(&c->labels, c->added++);
        status = termsift_data_add_document(c->data, text, size, set.names, set.count, &error);
    }
    PyEval_RestoreThread(thread);
    return status == TERMSIFT_OK ? PyErr_CheckSignals() == 0 : raise_error(&error) != NULL;
}

static bool add_array(column *c, PyObject *capsules)
{
    PyObject *first, *second;
    const arrow_schema *schema;
    const arrow_array *array;
    if (!PyArg_ParseTuple(capsules, "OO", &first, &second) ||
        !(schema = PyCapsule_GetPointer(first, "arrow_schema")) ||
        !(array = PyCapsule_GetPointer(second, "arrow_array")))
        return false;
    c->layout = layout_of(schema);
    return c->layout == NOT_TEXT || add_chunk(c, array);
}

static bool fail_stream(arrow_stream *stream)
{
    const char *cause = stream->get_last_error(stream);
    return PyErr_Format(PyExc_OSError, "cannot read the Arrow column: %s", cause ? cause : "");
}

static bool add_stream(column *c, PyObject *capsule)
{
    arrow_stream *stream = PyCapsule_GetPointer(capsule, "arrow_array_stream");
    arrow_schema schema;
    if (!stream)
        return false;
    if (stream->get_schema(stream, &schema))
        return fail_stream(stream);
    c->layout = layout_of(&schema);
    schema.release(&schema);
    bool ok = true;
    while (ok && c->layout != NOT_TEXT) {
        arrow_array chunk;
        if (stream->get_next(stream, &chunk))
            return fail_stream(stream);
        if (!chunk.release)
            break;
        ok = add_chunk(c, &chunk);
        chunk.release(&chunk);
    }
    return ok;
}

static PyObject *add_arrow(PyObject *module, PyObject *arguments)
{
    (void)module;
    column c = {0};
    PyObject *exported, *labels;
    if (!PyArg_ParseTuple(arguments, "O&OO", to_data, &c.data, &exported, &labels) ||
        !batch_labels_open(&c.labels, labels))
        return NULL;
    bool ok = PyTuple_Check(exported) ? add_array(&c, exported) : add_stream(&c, exported);
    batch_labels_close(&c.labels);
    return ok ? PyBool_FromLong(c.layout != NOT_TEXT) : NULL;
}

PyMethodDef arrow_functions[] = {{"add_arrow", add_arrow, METH_VARARGS, NULL}, {0}};
