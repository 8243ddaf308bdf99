/* termsift._native: whole batches between Python and termsift.h. _native.pyi gives the signatures.
 */
#ifndef NATIVE_H
#define NATIVE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "termsift.h"

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* Each file's functions, which module.c adds to the module. */
extern PyMethodDef arrow_functions[], data_functions[], job_functions[], matrix_functions[],
    model_functions[];

/* handles.c: the library's handles, in capsules. */

/* These take ownership, also when they fail. */
PyObject *wrap_data(termsift_data *data);
PyObject *wrap_model(termsift_model *model);

/* Converters for the "O&" of PyArg_ParseTuple. */
int to_data(PyObject *capsule, void *data);
int to_model(PyObject *capsule, void *model);

/* call.c: one call of the library, without the GIL. */

typedef struct call {
    termsift_options *options;
    termsift_error error;
    PyObject *messages;
    PyThreadState *thread;
    double next_check; /* for signals, in seconds */
    bool has_raised;   /* a callback did */
} call;

/* Releases the GIL, unless it raises. `settings` is a list of (name, value), both bytes. */
bool call_begin(call *c, PyObject *settings);

/* Takes the GIL back and issues the warnings. It may raise even after TERMSIFT_OK. */
bool call_end(call *c, termsift_status status);

/* Raises the exception for a call that failed, and returns NULL. */
PyObject *raise_error(const termsift_error *error);

/* tables.c */

/* The table and its parts as Python objects. It frees the table. */
PyObject *table_export(termsift_table *table);

/* Only the columns, of which NULL has none. */
PyObject *table_columns(const termsift_table *table);

/* call_end, then table_export. */
PyObject *end_with_table(call *c, termsift_status status, termsift_table *table);

/* labelling.c: the labels of a batch of documents. */

typedef struct label_set {
    const char **names;
    size_t count;
} label_set;

typedef struct labelling {
    label_set *sets; /* the distinct ones */
    Py_ssize_t set_count;
    Py_buffer codes; /* each document's set, as int32_t; without them none is in a class */
} labelling;

/* `labels` is None, or a tuple of (tuple of tuples of bytes, codes) that outlives `l`. */
bool labelling_open(labelling *l, PyObject *labels);
void labelling_close(labelling *l);

/* Raises unless it has labels for that many documents. */
bool labelling_covers(const labelling *l, size_t documents);
label_set labelling_at(const labelling *l, size_t document);

#endif
