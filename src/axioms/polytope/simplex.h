/* Linear programming on the cone {z : row . z >= 0 for all rows}. The first row is z[0] >= 0, and
 * the cone's section z[0] = 1 is the polyhedron. */
#pragma once

#include "axioms/exact/vectors.h"

/* The cone of `rank` independent rows. Each ray is positive on its own row and 0 on the others. */
typedef struct simplex {
    vector **rays; /* those past the rank are 0 on every row */
    size_t *rows, rank;
} simplex;

/* Builds the simplex of the earliest independent rows, in the task's pool. */
bool simplex_begin(task *t, vector_space *s, const vector_array *rows, simplex *out);

typedef enum extent { EXTENT_EMPTY, EXTENT_BOUNDED, EXTENT_UNBOUNDED } extent;

/* Tells whether the polyhedron is empty, bounded or unbounded. */
bool find_extent(task *t, vector_space *s, const vector_array *rows, extent *out);
