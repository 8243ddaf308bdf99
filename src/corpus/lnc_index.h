/* An inverted index of lnc weights (1 + ln count, in documents of unit length). Each term's entries
 * are sorted by weight, once for all classes and folds. */
#pragma once

#include "base/sort.h"
#include "corpus/matrix.h"

typedef struct lnc_index {
    size_t terms;
    size_t *starts; /* by term, into `entries` */
    keyed *entries; /* key_of_real(weight), and the row */
} lnc_index;

bool lnc_index_make(task *t, const matrix *m, lnc_index *index);
