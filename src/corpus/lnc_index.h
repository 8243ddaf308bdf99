/* An inverted index of lnc weights (1 + ln count, in documents of unit length). Each term's entries
 * are sorted by weight, once for all classes and folds. */
#pragma once

#include "base/sort.h"
#include "corpus/matrix.h"

typedef struct lnc_index {
    size_t terms;
    size_t *starts; /* by term, into the other two */
    uint32_t *rows;
    double *weights;
} lnc_index;

bool lnc_index_make(task *t, const matrix *m, lnc_index *index);

/* Copies the entries of some of the matrix's rows. */
bool lnc_index_narrow(task *t, const matrix *m, const lnc_index *whole, const id_array *rows,
                      lnc_index *part);
void lnc_index_release(lnc_index *index);
