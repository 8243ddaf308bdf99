/* From a polytope's inequalities to its vertices. */
#pragma once

#include "axioms/exact/vectors.h"

typedef struct enumeration {
    vector_array vertices; /* in no order; z[0] is the others' denominator */
    size_t facets;
    size_t rows_done, vertices_held; /* how far it came, after a failure too */
} enumeration;

/* The rows are as for find_extent, which must have found them bounded. They are added in order. */
bool enumerate_vertices(task *t, vector_space *s, const vector_array *rows, enumeration *out);
