/* Counts the vectors that have each term, and transposes them, on several threads. Each thread
 * takes a run of the vectors and has counts of its own, so their number changes no result. */
#pragma once

#include "features/sparse_vector.h"

typedef struct vector_source {
    size_t count, terms;
    sparse_vector (*at)(const void *context, size_t index);
    const void *context;
} vector_source;

/* For an array of `count` vectors. */
vector_source source_of_vectors(const sparse_vector *vectors, size_t count, size_t terms);

/* Allocates the arrays, which go by term. `tokens` may be NULL. */
bool count_term_totals(task *t, vector_source source, uint32_t **vectors, uint64_t **tokens);

typedef struct transposer {
    vector_source source;
    uint32_t *totals; /* by term: the vectors that have it */
    size_t runs;
    uint32_t *earlier; /* by run and term: those in earlier runs */
} transposer;

/* For each term of `x`, this takes `ranks[term]++`, which is the number of earlier vectors that
 * have the term. `run` is below the transposer's `runs`, and tells which scratch space to use. */
typedef bool vector_placer(void *context, task *t, size_t run, size_t index, sparse_vector x,
                           uint32_t *ranks);

/* Between the two, the caller lays out its columns by `totals`. transpose releases the arrays. */
bool transposer_begin(task *t, vector_source source, transposer *tp);
bool transpose(task *t, transposer *tp, vector_placer *place, void *context);
