/* The documents in their order, each as the counts of its terms. */
#pragma once

#include "corpus/counts.h"
#include "read/document.h"

typedef struct matrix_entry {
    uint32_t term;
    float value; /* the term's count, or the value that svmlight input gave */
} matrix_entry;

typedef struct matrix_row {
    matrix_entry *entries; /* in the order in which the terms first occur */
    uint32_t *classes;     /* rising */
    uint32_t entry_count, class_count;
    slice name, kept; /* as in `document` */
    uint64_t record;  /* from 1 */
    bool is_unlabelled;
} matrix_row;

/* Terms and classes are numbered in byte order. */
typedef struct matrix {
    text_settings settings;
    string_list terms, class_names;
    ARRAY(matrix_row) rows;
    unsigned dropped;
} matrix;

bool matrix_read(task *t, const termsift_data *data, const text_settings *settings, matrix *m);

/* A document without a label, where `labels` admits one, has no classes. */
bool matrix_read_with(task *t, const termsift_data *data, const text_settings *settings,
                      label_use labels, matrix *m);

/* A row's entries from an analyzer's terms. `tokens`, by term, is all zeros before and after.
 * `entries` has room for one more than the distinct terms. */
size_t count_terms(const id_array *terms, const document *d, uint32_t *tokens,
                   matrix_entry *entries);

/* The counts share the matrix's lists of terms and classes. */
bool matrix_counts(task *t, const matrix *m, counts *c);
