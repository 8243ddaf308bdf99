/* The candidates of `forward`, each as a column of its weights in the documents. */
#pragma once

#include "corpus/matrix.h"

typedef struct column_entry {
    uint32_t document;
    float weight;
} column_entry;

typedef struct column {
    column_entry *entries; /* by rising document */
    uint32_t count;
    float typical, largest; /* sum(w^2) / sum(|w|), and max(|w|), over the weights w */
} column;

typedef struct forward_columns {
    size_t documents, count;
    column *items;
    bool has_negatives;
} forward_columns;

/* A column for each of `terms`, and a document for each of `rows`. A weight is lnc times idf. All
 * are scaled so that their mean square is 1, which lets one penalty suit short and long texts. */
bool forward_columns_make(task *t, const matrix *m, const id_array *rows, const id_array *terms,
                          forward_columns *c);
