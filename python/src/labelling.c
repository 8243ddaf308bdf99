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

static bool read_sets(labelling *l, PyObject *sets)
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

static size_t code_count(const labelling *l)
{
    return (size_t)l->codes.len / sizeof(int32_t);
}

static bool check_codes(const labelling *l)
{
    const int32_t *codes = l->codes.buf;
    for (size_t i = 0; i < code_count(l); i++)
        if (codes[i] < 0 || codes[i] >= l->set_count)
            return PyErr_Format(PyExc_ValueError, "the label code %d is out of range", codes[i]);
    return true;
}

bool labelling_open(labelling *l, PyObject *labels)
{
    *l = (labelling){0};
    PyObject *sets;
    if (labels == Py_None)
        return true;
    if (!PyArg_ParseTuple(labels, "O!y*", &PyTuple_Type, &sets, &l->codes))
        return false;
    if (read_sets(l, sets) && check_codes(l))
        return true;
    labelling_close(l);
    return false;
}

void labelling_close(labelling *l)
{
    for (Py_ssize_t i = 0; i < l->set_count; i++)
        PyMem_Free(l->sets[i].names);
    PyMem_Free(l->sets);
    PyBuffer_Release(&l->codes);
}

bool labelling_covers(const labelling *l, size_t documents)
{
    return !l->codes.obj || documents <= code_count(l) ||
           PyErr_Format(PyExc_ValueError, "there are more documents than labels");
}

label_set labelling_at(const labelling *l, size_t document)
{
    return l->codes.obj ? l->sets[((const int32_t *)l->codes.buf)[document]] : (label_set){0};
}
