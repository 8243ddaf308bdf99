/* Weights a matrix on given columns, for export: row by row, or as compressed sparse rows. */
#pragma once

#include "base/sort.h"
#include "corpus/matrix.h"
#include "features/weighting.h"

/* One weighted row, with the workspace to make it. It starts as zeros, and can be reused. */
typedef struct weighted_row {
    ARRAY(weighted_term) terms; /* by rising column */
    keyed_array order;
} weighted_row;

/* `column_of` is by the matrix's term, with NO_ID for one that is left out; `idf` is by column. */
bool weigh_row(task *t, const matrix_row *row, const uint32_t *column_of, weighting w,
               const double *idf, weighted_row *out);

typedef struct sparse_rows {
    size_t count;
    uint64_t *starts;
    uint32_t *columns; /* rising within a row */
    double *values;
} sparse_rows;

/* A term's column is its id in `terms`, and `idf` goes by that. Weights of 0 are left out. */
bool sparse_rows_make(task *t, const matrix *m, const string_set *terms, const double *idf,
                      weighting w, sparse_rows *rows);
