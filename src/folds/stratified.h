/* Splits of all the documents that keep each class's share in every part. They start from an order
 * that follows from the documents' contents, so no split depends on the order of the input. */
#pragma once

#include "corpus/matrix.h"

/* All the rows of the matrix, in that order. */
bool canonical_order(task *t, const matrix *m, id_array *order);

/* Deals the `shuffled` rows out to the folds in turn, class by class. A document with several
 * labels goes with the smallest of its classes, which needs an even split most; if that has fewer
 * than `least_class_size` documents, it goes to no fold. `fold_of`, by row, gets its fold or NO_ID.
 */
bool deal_folds(task *t, const matrix *m, const id_array *shuffled, size_t folds,
                size_t least_class_size, uint32_t *fold_of);
