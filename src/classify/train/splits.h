/* The training documents, their folds for calibration and auto, and the terms that each may use. */
#pragma once

#include "features/block.h"
#include "select/selection.h"

/* The terms that a classifier may use, the commonest first. */
typedef struct feature_list {
    id_array terms, documents;
    bool is_made;
    bool fell_back; /* FALLBACK_METHOD chose them */
} feature_list;

typedef struct split {
    id_array rows; /* to train on */
    size_t first_held, held_count;
    feature_list features; /* from `rows` alone, and kept for the next config */
} split;

typedef struct training {
    const struct training_request *request;
    matrix matrix;
    const matrix *words; /* as it was read, before other terms were chosen */
    piece_sizes pieces;
    const word_vectors *vectors; /* or NULL */
    bool is_multilabel;          /* some document has several labels, or none */
    bool has_negative_value;
    uint32_t *class_sizes;
    float *weights; /* by row; NULL if all are 1 */
    split whole;
    ARRAY(split) folds;
    size_t distinct_held; /* held-out rows, with copies counted once */
    id_array held;        /* the rows that the folds hold out, fold after fold */

    /* Zeros, unless the documents are on other machines: see rounds/rounds.h. The matrix's rows are
     * then only the held-out ones, and have no terms. */
    struct {
        uint64_t documents, entries, held;
    } elsewhere;
} training;

static inline uint64_t document_count(const training *tr)
{
    return tr->elsewhere.documents ? tr->elsewhere.documents : tr->matrix.rows.count;
}

static inline uint64_t entry_count(const training *tr)
{
    return tr->elsewhere.documents ? tr->elsewhere.entries : matrix_entry_count(&tr->matrix);
}

/* The share of the documents to hold out, where there can be only one fold. */
double share_for_one_fold(const training *tr);

/* For a training that has its matrix. Makes stratified folds, but only as many as it takes to hold
 * out enough documents. A class's only document is never held out. */
bool training_split(task *t, training *tr);

/* Finds whether the matrix has several labels a document, and fails unless it has two classes. */
bool training_count_classes(task *t, training *tr);

/* The same folds, each with the first `share` of its documents to train on. */
bool training_shrink(task *t, const training *from, double share, training *smaller);

/* Lists the terms that pass --min-df and --max-df, and are chosen. NULL chooses all. */
bool list_counted_terms(task *t, const training *tr, const counts *c, const bool *is_chosen,
                        feature_list *list);

/* Applies --min-df, --max-df and -k. The list goes into `keeper`. For a fold it may be empty. */
bool choose_features(task *t, const training *tr, split *s, pool *keeper);
