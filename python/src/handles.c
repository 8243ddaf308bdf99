/* Wraps the library's handles in capsules, which free them. */
#include "native.h"

#define DATA "termsift.data"
#define MODEL "termsift.model"
#define VECTORIZER "termsift.vectorizer"

static void free_data(PyObject *capsule)
{
    termsift_data_free(PyCapsule_GetPointer(capsule, DATA));
}

static void free_model(PyObject *capsule)
{
    termsift_model_free(PyCapsule_GetPointer(capsule, MODEL));
}

static void free_vectorizer(PyObject *capsule)
{
    termsift_vectorizer_free(PyCapsule_GetPointer(capsule, VECTORIZER));
}

PyObject *wrap_data(termsift_data *data)
{
    PyObject *capsule = data ? PyCapsule_New(data, DATA, free_data) : PyErr_NoMemory();
    if (!capsule)
        termsift_data_free(data);
    return capsule;
}

PyObject *wrap_model(termsift_model *model)
{
    PyObject *capsule = PyCapsule_New(model, MODEL, free_model);
    if (!capsule)
        termsift_model_free(model);
    return capsule;
}

PyObject *wrap_vectorizer(termsift_vectorizer *v)
{
    PyObject *capsule = PyCapsule_New(v, VECTORIZER, free_vectorizer);
    if (!capsule)
        termsift_vectorizer_free(v);
    return capsule;
}

int to_vectorizer(PyObject *capsule, void *v)
{
    return (*(termsift_vectorizer **)v = PyCapsule_GetPointer(capsule, VECTORIZER)) != NULL;
}

int to_data(PyObject *capsule, void *data)
{
    return (*(termsift_data **)data = PyCapsule_GetPointer(capsule, DATA)) != NULL;
}

int to_model(PyObject *capsule, void *model)
{
    return (*(termsift_model **)model = PyCapsule_GetPointer(capsule, MODEL)) != NULL;
}
