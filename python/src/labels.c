/* Reads the labels of a batch of documents from the form that _labels.py gives them. */
#include "native.h"

static bool read_set(label_set *set, PyObject *names)
{
    Py_ssize_t count = PyTuple_Size(names);
    if (count < 0)
        return false;
    if (!(set->names = PyMem_Malloc((size_t)count * sizeof *set->names)))
        return PyErr_NoMemory();
    set->count = (size_t)count;
    for (Py_ssize_t i = 0; i < count; i++)
        if (!PyArg_Parse(PyTuple_GetItem(names, i), "y", &set->names[i]))
            return false;
    return true;
}

static bool read_sets(batch_labels *l, PyObject *sets)
{
    Py_ssize_t count = PyTuple_Size(sets);
    if (!(l->sets = PyMem_Malloc((size_t)count * sizeof *l->sets)))
        return PyErr_NoMemory();
    while (l->set_count < count) {
        Py_ssize_t i = l->set_count++;
        l->sets[i] = (label_set){0};
        if (!read_set(&l->sets[i], PyTuple_GetItem(sets, i)))
            return false;
    }
    return true;
}

static size_t code_count(const batch_labels *l)
{
    return (size_t)l->codes.len / sizeof(int32_t);
}

static bool check_codes(const batch_labels *l)
{
    const int32_t *codes = l->codes.buf;
    for (size_t i = 0; i < code_count(l); i++)
        if (codes[i] < 0 || codes[i] >= l->set_count)
            return PyErr_Format(PyExc_ValueError, "the label code %d is out of range", codes[i]);
    return true;
}

bool batch_labels_open(batch_labels *l, PyObject *labels)
{
    *l = (batch_labels){0};
    PyObject *sets;
    if (labels == Py_None)
        return true;
    if (!PyArg_ParseTuple(labels, "O!y*", &PyTuple_Type, &sets, &l->codes))
        return false;
    if (read_sets(l, sets) && check_codes(l))
        return true;
    batch_labels_close(l);
    return false;
}

void batch_labels_close(batch_labels *l)
{
    for (Py_ssize_t i = 0; i < l->set_count; i++)
        PyMem_Free(l->sets[i].names);
    PyMem_Free(l->sets);
    PyBuffer_Release(&l->codes);
}

bool batch_labels_cover(const batch_labels *l, size_t documents)
{
    return !l->codes.obj || documents <= code_count(l) ||
           PyErr_Format(PyExc_ValueError, "there are more documents than labels");
}

label_set batch_labels_at(const batch_labels *l, size_t document)
{
    return l->codes.obj ? l->sets[((const int32_t *)l->codes.buf)[document]] : (label_set){0};
}
