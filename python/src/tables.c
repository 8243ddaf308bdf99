/* Converts result tables to Python objects. */
#include "native.h"

static PyObject *texts_of(const termsift_table *table, size_t column)
{
    size_t rows = termsift_table_rows(table);
    PyObject *list = PyList_New((Py_ssize_t)rows);
    for (size_t row = 0; list && row < rows; row++) {
        const char *cell = termsift_table_text(table, row, column);
        PyObject *text = PyUnicode_DecodeUTF8(cell, (Py_ssize_t)strlen(cell), "replace");
        if (!text || PyList_SetItem(list, (Py_ssize_t)row, text) < 0)
            Py_CLEAR(list);
    }
    return list;
}

/* Returns the doubles as bytes, which NumPy can read without an object for each number. */
static PyObject *numbers_of(const termsift_table *table, size_t column)
{
    size_t rows = termsift_table_rows(table);
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)(rows * sizeof(double)));
    char *out = bytes ? PyBytes_AsString(bytes) : NULL;
    for (size_t row = 0; out && row < rows; row++) {
        double number = termsift_table_number(table, row, column);
        memcpy(out + row * sizeof number, &number, sizeof number);
    }
    return bytes;
}

PyObject *table_columns(const termsift_table *table)
{
    size_t count = termsift_table_columns(table);
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; list && i < count; i++) {
        termsift_type type = termsift_table_column_type(table, i);
        PyObject *cells = type == TERMSIFT_TEXT ? texts_of(table, i) : numbers_of(table, i);
        PyObject *column = Py_BuildValue("siN", termsift_table_column_name(table, i), type, cells);
        if (!column || PyList_SetItem(list, (Py_ssize_t)i, column) < 0)
            Py_CLEAR(list);
    }
    return list;
}

static PyObject *parts_of(const termsift_table *table)
{
    static const char *const names[] = {
        "model",      "settings",  "classes",      "rules_file", "totals",    "levels", "guesses",
        "confusions", "stopwords", "text_columns", "stems",      "hierarchy", "fields"};
    PyObject *parts = PyDict_New();
    for (size_t i = 0; parts && i < sizeof names / sizeof *names; i++) {
        const termsift_table *part = termsift_table_part(table, names[i]);
        if (!part)
            continue;
        PyObject *columns = table_columns(part);
        if (!columns || PyDict_SetItemString(parts, names[i], columns) < 0)
            Py_CLEAR(parts);
        Py_XDECREF(columns);
    }
    return parts;
}

PyObject *table_contents(const termsift_table *table)
{
    PyObject *columns = table_columns(table);
    return columns ? Py_BuildValue("NsN", columns, termsift_table_summary(table), parts_of(table))
                   : NULL;
}

PyObject *table_export(termsift_table *table)
{
    PyObject *result = table_contents(table);
    termsift_table_free(table);
    return result;
}

PyObject *end_with_table(call *c, termsift_status status, termsift_table *table)
{
    if (c->output && status == TERMSIFT_OK)
        status = termsift_table_save(table, c->options, c->output, &c->error);
    if (call_end(c, status))
        return table_export(table);
    termsift_table_free(table);
    return NULL;
}
