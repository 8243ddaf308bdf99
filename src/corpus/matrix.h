/* The document-term matrix: a sparse row of term counts for each document, in input order. */
#pragma once

#include "corpus/counts.h"
#include "corpus/term_totals.h"

typedef struct row_text {
    size_t field_count;
    slice fields[];
} row_text;

typedef struct matrix_row {
    matrix_entry *entries; /* in the order in which the terms first occur */
    uint32_t *classes;     /* rising */
    uint32_t entry_count, class_count;
    document_attributes attributes;
    const row_text *text; /* while the matrix's text_pool lasts */
} matrix_row;

static inline sparse_vector terms_of_row(const matrix_row *row)
{
    return (sparse_vector){row->entries, row->entry_count};
}

static inline slice bytes_of_row(const matrix_row *row)
{
    return (slice){(const char *)row->entries, row->entry_count * sizeof *row->entries};
}

/* Terms and classes are numbered in byte order. */
typedef struct matrix {
    text_settings settings;
    string_list terms, class_names;
    ARRAY(matrix_row) rows;
    spelling_list spellings; /* of all the rows that were read, if the settings ask for them */
    unsigned dropped;        /* DROPPED_ bits */
    column_names columns;    /* of the first table that was read */
    string_list kept_names;  /* of the cells that --keep gave the rows */
    pool *text_pool;         /* if not NULL, reading keeps the documents' texts in it */
} matrix;

/* Fills a matrix that is zeros but for its settings and text_pool. An unlabelled document, if
 * `labels` admits it, has no classes. Fails if there are no documents. */
bool matrix_read(task *t, const input *in, label_use labels, matrix *m);

/* The same for the labelled documents of a part of a corpus, which may be empty. Its warnings are
 * only recorded in `r`. */
bool matrix_read_part(task *t, const input *in, struct reading *r, matrix *m);

/* The same rows with the terms that other settings find in their texts. */
bool matrix_reanalyze(task *t, const matrix *from, const text_settings *settings, matrix *m);

/* A matrix with some of the rows. It shares their entries and the lists of terms and classes. */
bool matrix_part(task *t, const matrix *m, const id_array *rows, matrix *part);

typedef struct chosen_rows {
    const matrix *matrix;
    const id_array *rows; /* NULL for all */
} chosen_rows;

/* Their terms. The source borrows `chosen`. */
vector_source source_of_rows(const chosen_rows *chosen);

/* Sums the rows by class. The counts share the matrix's lists of terms and classes. */
bool matrix_counts(task *t, const matrix *m, counts *c);

/* The distinct terms of each row, added up. */
uint64_t matrix_entry_count(const matrix *m);

/* The number of rows in each of `classes` classes, in the task's pool; NULL on failure. */
uint32_t *count_class_sizes(task *t, const matrix *m, size_t classes);
