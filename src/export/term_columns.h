/* The columns of a matrix in memory: its terms, and after them any groups of pieces and dimensions
 * of word vectors. Those two and separate fields are weighted as for a classifier. */
#pragma once

#include "corpus/sparse_rows.h"
#include "features/block.h"
#include "table/table.h"

/* Completes a block that has its settings, weighting, terms, sizes of pieces and vectors. The terms
 * have this idf among so many documents. The block borrows `idf`. */
bool term_columns_complete(task *t, feature_block *b, const double *idf, uint64_t documents);

bool term_columns_rows(task *t, const feature_block *b, const matrix *m, sparse_rows *rows);

/* A row for each column: term, idf. The parts are "totals" and "fields". */
termsift_table *term_columns_table(task *t, const feature_block *b, const double *idf,
                                   uint64_t documents);
