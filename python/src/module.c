/* Defines the module, from the function tables of the other files. */
#include "native.h"

static int fill_module(PyObject *module)
{
    PyMethodDef *lists[] = {arrow_functions, column_functions, data_functions, job_functions,
                            shard_functions, matrix_functions, model_functions};
    for (size_t i = 0; i < sizeof lists / sizeof(PyMethodDef *); i++)
        if (PyModule_AddFunctions(module, lists[i]) < 0)
            return -1;
    return PyModule_AddStringConstant(module, "version", termsift_version());
}

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "termsift._native"};

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void)
{
    PyObject *module = PyModule_Create(&definition);
    if (module && fill_module(module) < 0)
        Py_CLEAR(module);
    return module;
}
