/* The extension termsift._native, which passes whole batches between Python and termsift.h.
 * _native.pyi gives the signatures. A function that returns false or NULL has raised an exception.
 */
#ifndef NATIVE_H
#define NATIVE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "../../src/read/formats/arrow/abi.h"
#include "termsift.h"

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* Each file's functions, which module.c adds to the module. */
extern PyMethodDef arrow_functions[], column_functions[], data_functions[], job_functions[],
    shard_functions[], matrix_functions[], model_functions[];

/* handles.c: the library's handles, in capsules. */

/* The capsule owns the handle. If no capsule can be made, the handle is freed. */
PyObject *wrap_data(termsift_data *data);
PyObject *wrap_model(termsift_model *model);

/* The capsule also keeps `idf` alive, which the vectorizer borrows. */
PyObject *wrap_vectorizer(termsift_vectorizer *v);

/* Converters for the "O&" of PyArg_ParseTuple. */
int to_data(PyObject *capsule, void *data);
int to_model(PyObject *capsule, void *model);
int to_vectorizer(PyObject *capsule, void *v);

/* columns.c: a column in Arrow's format, in a capsule. A data frame is a column of structs. */

typedef struct arrow_column {
    arrow_schema schema;
    arrow_array *chunks;
    size_t count;
    int64_t rows;
    PyObject *borrowed; /* a list of all that the schema and the chunks point into */
} arrow_column;

int to_column(PyObject *capsule, void *column);

/* call.c: one call of the library, without the GIL. */

typedef struct call {
    termsift_options *options;
    const char *output; /* the setting "output", which is no option of the library's; or NULL */
    termsift_error error;
    PyObject *messages;
    PyThreadState *thread;
    double next_check; /* when to check for signals next, in seconds */
    bool has_raised;   /* a callback raised an exception */
} call;

/* Releases the GIL on success. `settings` is a list of (name, value), both bytes. */
bool call_begin(call *c, PyObject *settings);

/* Takes the GIL back and issues the warnings. It may raise even after TERMSIFT_OK. */
bool call_end(call *c, termsift_status status);

/* Raises the exception for a call that failed, and returns NULL. */
PyObject *raise_error(const termsift_error *error);

/* tables.c */

/* Converts a table to (columns, summary, parts). table_export also frees it. */
PyObject *table_contents(const termsift_table *table);
PyObject *table_export(termsift_table *table);

/* Converts only the columns, and does not free the table. NULL gives an empty list. */
PyObject *table_columns(const termsift_table *table);

/* Saves the table if the call has an output. Then call_end and table_export. */
PyObject *end_with_table(call *c, termsift_status status, termsift_table *table);

/* matrices.c: call_end, then converts the matrix and frees it. */
PyObject *end_with_matrix(call *c, termsift_status status, termsift_matrix *m);

/* Pointers to the NUL-terminated strings that fill `joined`. Free with PyMem_Free. */
const char **split_texts(const char *joined, Py_ssize_t size, size_t *count);

/* models.c: call_end, then (model, the columns of the trials). */
PyObject *end_with_training(call *c, termsift_status status, termsift_model *model,
                            termsift_table *trials);

/* labels.c: the labels of a batch of documents. */

typedef struct label_set {
    const char **names;
    size_t count;
} label_set;

typedef struct batch_labels {
    label_set *sets; /* the distinct ones */
    Py_ssize_t set_count;
    Py_buffer codes; /* each document's index in `sets`, as int32_t; absent if no labels */
} batch_labels;

/* `labels` is None, or a tuple of (tuple of tuples of bytes, codes) that outlives `l`. */
bool batch_labels_open(batch_labels *l, PyObject *labels);
void batch_labels_close(batch_labels *l);

/* Raises ValueError if there are labels, but for fewer documents. */
bool batch_labels_cover(const batch_labels *l, size_t documents);
label_set batch_labels_at(const batch_labels *l, size_t document);

#endif
