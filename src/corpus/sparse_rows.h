/* A matrix as others take it: weighted, on given columns, in compressed sparse rows. */
#pragma once

#include "corpus/matrix.h"
#include "corpus/weighting.h"

typedef struct sparse_rows {
    size_t count;
    uint64_t *starts;
    uint32_t *columns; /* rising within a row */
    double *values;
} sparse_rows;

/* A term's column is its id in `terms`, and `idf` goes by that. Weights of 0 are left out. */
bool sparse_rows_make(task *t, const matrix *m, const string_set *terms, const double *idf,
                      weighting w, sparse_rows *rows);
