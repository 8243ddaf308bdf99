/* Bindings of the jobs that need no model. */
#include "native.h"

typedef termsift_status table_job(const termsift_data *, const termsift_options *,
                                  termsift_table **, termsift_error *);

static PyObject *run_job(table_job *job, PyObject *arguments)
{
    termsift_data *data;
    PyObject *settings;
    termsift_table *table = NULL;
    call c;
    if (!PyArg_ParseTuple(arguments, "O&O", to_data, &data, &settings) || !call_begin(&c, settings))
        return NULL;
    termsift_status status = job(data, c.options, &table, &c.error);
    return end_with_table(&c, status, table);
}

static PyObject *run_select(PyObject *module, PyObject *arguments)
{
    (void)module;
    return run_job(termsift_select, arguments);
}

static PyObject *run_compare(PyObject *module, PyObject *arguments)
{
    (void)module;
    return run_job(termsift_compare, arguments);
}

static PyObject *run_match(PyObject *module, PyObject *arguments)
{
    (void)module;
    return run_job(termsift_match, arguments);
}

typedef termsift_status file_job(const termsift_data *, const termsift_options *, const char *,
                                 termsift_error *);

static PyObject *run_file_job(file_job *job, PyObject *arguments)
{
    termsift_data *data;
    PyObject *settings;
    call c;
    if (!PyArg_ParseTuple(arguments, "O&O", to_data, &data, &settings) ||
        !call_begin(&c, settings) || !call_end(&c, job(data, c.options, c.output, &c.error)))
        return NULL;
    Py_RETURN_NONE;
}

static PyObject *run_count(PyObject *module, PyObject *arguments)
{
    (void)module;
    return run_file_job(termsift_count, arguments);
}

static PyObject *run_vectorize(PyObject *module, PyObject *arguments)
{
    (void)module;
    return run_file_job(termsift_vectorize, arguments);
}

static PyObject *check_output(PyObject *module, PyObject *arguments)
{
    (void)module;
    const char *command;
    PyObject *settings;
    call c;
    if (!PyArg_ParseTuple(arguments, "sO", &command, &settings) || !call_begin(&c, settings) ||
        !call_end(&c, termsift_output_check(command, NULL, NULL, c.options, c.output, &c.error)))
        return NULL;
    Py_RETURN_NONE;
}

static PyObject *run_audit(PyObject *module, PyObject *arguments)
{
    (void)module;
    PyObject *given;
    termsift_data *test = NULL;
    termsift_data *data;
    PyObject *settings;
    termsift_table *table = NULL;
    call c;
    if (!PyArg_ParseTuple(arguments, "OO&O", &given, to_data, &data, &settings) ||
        (given != Py_None && !to_data(given, &test)) || !call_begin(&c, settings))
        return NULL;
    termsift_status status = termsift_audit(data, test, c.options, &table, &c.error);
    return end_with_table(&c, status, table);
}

typedef termsift_status query_job(const char *, const termsift_data *, const termsift_options *,
                                  termsift_table **, termsift_error *);

static PyObject *run_on_query(query_job *job, PyObject *arguments)
{
    const char *query;
    termsift_data *data;
    PyObject *settings;
    termsift_table *table = NULL;
    call c;
    if (!PyArg_ParseTuple(arguments, "yO&O", &query, to_data, &data, &settings) ||
        !call_begin(&c, settings))
        return NULL;
    termsift_status status = job(query, data, c.options, &table, &c.error);
    return end_with_table(&c, status, table);
}

static PyObject *run_search(PyObject *module, PyObject *arguments)
{
    (void)module;
    return run_on_query(termsift_search, arguments);
}

static PyObject *run_kwic(PyObject *module, PyObject *arguments)
{
    (void)module;
    return run_on_query(termsift_kwic, arguments);
}

typedef termsift_status score_job(const char *, const termsift_options *, termsift_table **,
                                  termsift_error *);

static PyObject *run_on_score(score_job *job, PyObject *arguments)
{
    const char *score;
    PyObject *settings;
    termsift_table *table = NULL;
    call c;
    if (!PyArg_ParseTuple(arguments, "sO", &score, &settings) || !call_begin(&c, settings))
        return NULL;
    termsift_status status = job(score, c.options, &table, &c.error);
    return end_with_table(&c, status, table);
}

static PyObject *run_axioms_check(PyObject *module, PyObject *arguments)
{
    (void)module;
    return run_on_score(termsift_axioms_check, arguments);
}

static PyObject *run_axioms_taylor(PyObject *module, PyObject *arguments)
{
    (void)module;
    return run_on_score(termsift_axioms_taylor, arguments);
}

static PyObject *run_axioms_search(PyObject *module, PyObject *arguments)
{
    (void)module;
    return run_job(termsift_axioms_search, arguments);
}

typedef termsift_status options_job(const termsift_options *, termsift_table **, termsift_error *);

static PyObject *run_on_options(options_job *job, PyObject *settings)
{
    termsift_table *table = NULL;
    call c;
    if (!call_begin(&c, settings))
        return NULL;
    termsift_status status = job(c.options, &table, &c.error);
    return end_with_table(&c, status, table);
}

static PyObject *run_axioms_vertices(PyObject *module, PyObject *settings)
{
    (void)module;
    return run_on_options(termsift_axioms_vertices, settings);
}

static PyObject *run_axioms_constraints(PyObject *module, PyObject *settings)
{
    (void)module;
    return run_on_options(termsift_axioms_constraints, settings);
}

static PyObject *list_options(PyObject *module, PyObject *arguments)
{
    (void)module;
    const char *command;
    termsift_table *table;
    termsift_error error;
    if (!PyArg_ParseTuple(arguments, "s", &command))
        return NULL;
    return termsift_options_list(command, &table, &error) == TERMSIFT_OK ? table_export(table)
                                                                         : raise_error(&error);
}

static PyObject *run_methods(PyObject *module, PyObject *settings)
{
    (void)module;
    termsift_table *table = NULL;
    call c;
    if (!call_begin(&c, settings))
        return NULL;
    termsift_status status = termsift_methods_list(&table, &c.error);
    return end_with_table(&c, status, table);
}

PyMethodDef job_functions[] = {
    {"select", run_select, METH_VARARGS, NULL},
    {"compare", run_compare, METH_VARARGS, NULL},
    {"count", run_count, METH_VARARGS, NULL},
    {"vectorize", run_vectorize, METH_VARARGS, NULL},
    {"check_output", check_output, METH_VARARGS, NULL},
    {"audit", run_audit, METH_VARARGS, NULL},
    {"match", run_match, METH_VARARGS, NULL},
    {"search", run_search, METH_VARARGS, NULL},
    {"kwic", run_kwic, METH_VARARGS, NULL},
    {"axioms_check", run_axioms_check, METH_VARARGS, NULL},
    {"axioms_taylor", run_axioms_taylor, METH_VARARGS, NULL},
    {"axioms_search", run_axioms_search, METH_VARARGS, NULL},
    {"axioms_vertices", run_axioms_vertices, METH_O, NULL},
    {"axioms_constraints", run_axioms_constraints, METH_O, NULL},
    {"list_options", list_options, METH_VARARGS, NULL},
    {"methods", run_methods, METH_O, NULL},
    {0},
};
