/* Enumerates a polytope's vertices, given its inequalities. */
#pragma once

#include "axioms/exact/vectors.h"

typedef struct enumeration {
    vector_array vertices; /* in no order; z[0] is the denominator of the other entries */
    size_t facets;
    size_t rows_done, vertices_held; /* the progress, which is valid after a failure too */
} enumeration;

/* The rows are as for find_extent, which must have found them bounded, and are added in order. Time
 * and memory can grow exponentially with the dimension. The vertices belong to the space. */
bool enumerate_vertices(task *t, vector_space *s, const vector_array *rows, enumeration *out);
