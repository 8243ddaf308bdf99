/* Columns in Arrow's format: taken from another package, made from buffers, or joined side by side.
 * A column that is made of others keeps them alive, and copies none of their values. */
#include "native.h"

#define COLUMN "termsift.column"

/* For a struct that only borrows from a column. */
static void forget_schema(arrow_schema *schema)
{
    schema->release = NULL;
}

static void forget_array(arrow_array *array)
{
    array->release = NULL;
}

static void free_column(PyObject *capsule)
{
    arrow_column *c = PyCapsule_GetPointer(capsule, COLUMN);
    for (size_t i = 0; i < c->count; i++)
        c->chunks[i].release(&c->chunks[i]);
    if (c->schema.release)
        c->schema.release(&c->schema);
    Py_XDECREF(c->borrowed);
    PyMem_Free(c->chunks);
    PyMem_Free(c);
}

int to_column(PyObject *capsule, void *column)
{
    return (*(arrow_column **)column = PyCapsule_GetPointer(capsule, COLUMN)) != NULL;
}

/* Returns the capsule of an empty column, which keeps the arguments of its making alive. */
static PyObject *begin_column(PyObject *arguments, arrow_column **c)
{
    if (!(*c = PyMem_Malloc(sizeof **c)))
        return PyErr_NoMemory();
    **c = (arrow_column){0};
    PyObject *capsule = PyCapsule_New(*c, COLUMN, free_column);
    if (!capsule)
        PyMem_Free(*c);
    else if (!((*c)->borrowed = Py_BuildValue("[O]", arguments)))
        Py_CLEAR(capsule);
    return capsule;
}

static PyObject *end_column(PyObject *capsule, bool ok)
{
    if (!ok)
        Py_CLEAR(capsule);
    return capsule;
}

/* Memory that lasts as long as the column. */
static void *column_memory(arrow_column *c, size_t size)
{
    PyObject *bytes = PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)size);
    void *memory = bytes && !PyList_Append(c->borrowed, bytes) ? PyByteArray_AsString(bytes) : NULL;
    Py_XDECREF(bytes);
    return memory;
}

/* Takes over the chunk, even if it fails. */
static bool add_chunk(arrow_column *c, arrow_array chunk)
{
    if (!(c->count & (c->count + 1))) { /* the room doubles at 0, 1, 3, 7 and so on */
        arrow_array *grown = PyMem_Realloc(c->chunks, (2 * c->count + 1) * sizeof *grown);
        if (!grown) {
            chunk.release(&chunk);
            return PyErr_NoMemory();
        }
        c->chunks = grown;
    }
    c->chunks[c->count++] = chunk;
    c->rows += chunk.length;
    return true;
}

static bool import_array(arrow_column *c, PyObject *capsules)
{
    PyObject *first, *second;
    arrow_schema *schema;
    arrow_array *array;
    if (!PyArg_ParseTuple(capsules, "OO", &first, &second) ||
        !(schema = PyCapsule_GetPointer(first, "arrow_schema")) ||
        !(array = PyCapsule_GetPointer(second, "arrow_array")))
        return false;
    arrow_array chunk = *array;
    c->schema = *schema;
    forget_schema(schema);
    forget_array(array);
    return add_chunk(c, chunk);
}

static bool fail_stream(arrow_stream *stream)
{
    const char *cause = stream->get_last_error(stream);
    termsift_error error = {.status = TERMSIFT_ERROR_IO};
    snprintf(error.message, sizeof error.message, "cannot read the Arrow stream: %s",
             cause ? cause : "it gives no cause");
    return raise_error(&error);
}

static bool import_stream(arrow_column *c, PyObject *capsule)
{
    arrow_stream *stream = PyCapsule_GetPointer(capsule, "arrow_array_stream");
    arrow_schema schema;
    if (!stream)
        return false;
    if (stream->get_schema(stream, &schema))
        return fail_stream(stream);
    c->schema = schema;
    for (;;) {
        arrow_array chunk;
        PyThreadState *thread = PyEval_SaveThread(); /* the producer's threads may need the GIL */
        int failure = stream->get_next(stream, &chunk);
        PyEval_RestoreThread(thread);
        if (failure || !chunk.release)
            return !failure || fail_stream(stream);
        if (!add_chunk(c, chunk) || PyErr_CheckSignals() < 0)
            return false;
    }
}

static PyObject *import_column(PyObject *module, PyObject *exported)
{
    (void)module;
    arrow_column *c;
    PyObject *capsule = begin_column(exported, &c);
    return end_column(
        capsule, capsule && (PyTuple_Check(exported) ? import_array : import_stream)(c, exported));
}

static bool fill_column(arrow_column *c, PyObject *arguments)
{
    struct parts {
        const void *buffers[3];
        arrow_schema *item_schema;
        arrow_array *items;
    } *parts = column_memory(c, sizeof *parts);
    arrow_array a = {.null_count = -1, .release = forget_array};
    arrow_column *inner = NULL;
    PyObject *buffers;
    long long rows;
    if (!parts || !PyArg_ParseTuple(arguments, "sLO!|O&", &c->schema.format, &rows, &PyTuple_Type,
                                    &buffers, to_column, &inner))
        return false;
    if (PyTuple_Size(buffers) > 3 || (inner && inner->count != 1))
        return PyErr_Format(PyExc_ValueError, "too many buffers or chunks");
    for (; a.buffer_count < PyTuple_Size(buffers); a.buffer_count++) {
        PyObject *bytes = PyTuple_GetItem(buffers, (Py_ssize_t)a.buffer_count);
        parts->buffers[a.buffer_count] = bytes == Py_None ? NULL : PyBytes_AsString(bytes);
        if (PyErr_Occurred())
            return false;
    }
    a.length = rows;
    a.buffers = parts->buffers;
    if (inner && *c->schema.format == '+') {
        parts->item_schema = &inner->schema;
        parts->items = inner->chunks;
        c->schema.children = &parts->item_schema;
        a.children = &parts->items;
        c->schema.child_count = a.child_count = 1;
    } else if (inner) {
        c->schema.dictionary = &inner->schema;
        a.dictionary = inner->chunks;
    }
    c->schema.release = forget_schema;
    return add_chunk(c, a);
}

static PyObject *new_column(PyObject *module, PyObject *arguments)
{
    (void)module;
    arrow_column *c;
    PyObject *capsule = begin_column(arguments, &c);
    return end_column(capsule, capsule && fill_column(c, arguments));
}

/* A column that is being joined, and how much of its current chunk has been taken. */
typedef struct member {
    arrow_schema schema;
    const arrow_array *chunk;
    int64_t taken;
} member;

/* Adds a chunk of structs, which ends where the first of the members' chunks does. */
static bool join_chunk(arrow_column *c, member *members, size_t count)
{
    static const void *const no_validity[1];
    arrow_array *children = column_memory(c, count * sizeof *children);
    arrow_array **pointers = children ? column_memory(c, count * sizeof(arrow_array *)) : NULL;
    if (!pointers)
        return false;
    int64_t length = INT64_MAX;
    for (member *m = members; m < members + count; m++) {
        for (; m->taken == m->chunk->length; m->chunk++)
            m->taken = 0;
        if (m->chunk->length - m->taken < length)
            length = m->chunk->length - m->taken;
    }
    for (size_t i = 0; i < count; members[i++].taken += length) {
        pointers[i] = memcpy(&children[i], members[i].chunk, sizeof *children);
        children[i].offset += members[i].taken;
        children[i].length = length;
        children[i].null_count = children[i].null_count ? -1 : 0;
        children[i].release = forget_array;
    }
    return add_chunk(c, (arrow_array){length, 0, 0, 1, (int64_t)count, (const void **)no_validity,
                                      pointers, .release = forget_array});
}

static bool join(arrow_column *c, PyObject *pairs)
{
    Py_ssize_t count = PyTuple_Size(pairs);
    member *members = count < 0 ? NULL : column_memory(c, (size_t)count * sizeof *members);
    arrow_schema **children =
        members ? column_memory(c, (size_t)count * sizeof(arrow_schema *)) : NULL;
    if (!children)
        return false;
    int64_t rows = 0;
    for (Py_ssize_t i = 0; i < count; i++) {
        const char *name;
        const arrow_column *part;
        if (!PyArg_ParseTuple(PyTuple_GetItem(pairs, i), "yO&", &name, to_column, &part))
            return false;
        if (i && part->rows != rows)
            return PyErr_Format(PyExc_ValueError, "the columns differ in length");
        rows = part->rows;
        members[i] = (member){part->schema, .chunk = part->chunks};
        members[i].schema.name = name;
        members[i].schema.release = forget_schema;
        children[i] = &members[i].schema;
    }
    c->schema = (arrow_schema){"+s", .child_count = count, children, .release = forget_schema};
    while (c->rows < rows)
        if (!join_chunk(c, members, (size_t)count))
            return false;
    return true;
}

static PyObject *join_columns(PyObject *module, PyObject *pairs)
{
    (void)module;
    arrow_column *c;
    PyObject *capsule = begin_column(pairs, &c);
    return end_column(capsule, capsule && join(c, pairs));
}

/* A list of (name, members) for a struct, else None. */
static PyObject *members_of(const arrow_schema *schema)
{
    if (strcmp(schema->format, "+s") != 0)
        Py_RETURN_NONE;
    PyObject *list = PyList_New((Py_ssize_t)schema->child_count);
    for (Py_ssize_t i = 0; list && i < schema->child_count; i++) {
        const arrow_schema *child = schema->children[i];
        PyObject *pair = Py_BuildValue("yN", child->name ? child->name : "", members_of(child));
        if (!pair || PyList_SetItem(list, i, pair) < 0)
            Py_CLEAR(list);
    }
    return list;
}

static PyObject *describe_column(PyObject *module, PyObject *capsule)
{
    (void)module;
    const arrow_column *c;
    return to_column(capsule, &c) ? Py_BuildValue("LN", (long long)c->rows, members_of(&c->schema))
                                  : NULL;
}

PyMethodDef column_functions[] = {
    {"import_column", import_column, METH_O, NULL},
    {"new_column", new_column, METH_VARARGS, NULL},
    {"join_columns", join_columns, METH_O, NULL},
    {"describe_column", describe_column, METH_O, NULL},
    {0},
};
