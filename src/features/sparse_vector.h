/* Sparse vectors: a document as the values of the terms or features that it has. */
#pragma once

#include "base/string_list.h"

typedef struct matrix_entry {
    uint32_t term; /* or a feature's number */
    float value;   /* a count, a weight, or the value that svmlight input gave */
} matrix_entry;

typedef ARRAY(matrix_entry) entry_array;

typedef struct sparse_vector {
    const matrix_entry *entries; /* distinct terms, in any order */
    size_t count;
} sparse_vector;

static inline sparse_vector vector_of(const entry_array *entries)
{
    return (sparse_vector){entries->items, entries->count};
}

static inline double squared_length(sparse_vector x)
{
    double sum = 0;
    for (size_t i = 0; i < x.count; i++)
        sum += (double)x.entries[i].value * x.entries[i].value;
    return sum;
}
