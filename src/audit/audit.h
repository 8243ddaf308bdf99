/* Finds what is wrong with labelled data: doubtful labels, copies, shortcuts, and the ways in which
 * a test set overlaps it or differs from it. */
#pragma once

#include "classify/train/training_config.h"

/* In the order of the result. */
typedef enum fault_kind {
    FAULT_MISLABELLED,
    FAULT_CONFLICT,
    FAULT_LEAK,
    FAULT_SHORTCUT,
    FAULT_DUPLICATE,
    FAULT_EMPTY,
    FAULT_DRIFT,
    FAULT_KINDS
} fault_kind;

extern const char *const fault_names[FAULT_KINDS];

static inline bool has_twin(fault_kind kind)
{
    return kind == FAULT_CONFLICT || kind == FAULT_LEAK || kind == FAULT_DUPLICATE;
}

static inline bool is_about_term(fault_kind kind)
{
    return kind == FAULT_SHORTCUT || kind == FAULT_DRIFT;
}

typedef struct fault {
    fault_kind kind;
    uint32_t row; /* of a shortcut: a document that has the term; a drift has none */
    double score;
    union {
        struct {
            uint32_t dropped, added; /* classes; with several labels, either may be NO_ID */
        } relabel;
        uint32_t twin; /* a row */
        struct {
            uint32_t id, class;
            uint32_t inside, outside; /* documents: of the class or the test set, and the others */
            const char *passage;      /* of a shortcut */
        } term;
    };
} fault;

typedef struct drift_figures {
    double unknown_share;  /* of the test set's words: those that the training documents lack */
    double expected_share; /* the same, if both sets had one source */
    double auc; /* of a classifier that tells the sets apart; NaN if they are too small */
    size_t distinct_training, distinct_test; /* documents with a word, and copies counted once */
} drift_figures;

/* By three standard errors of the AUC of two like sets. */
bool is_above_chance(const drift_figures *d);

typedef struct audit {
    /* Single words, without stems, and with the texts. The test documents and their new words come
     * last; the words are in byte order only before them. */
    matrix words;
    size_t training_rows, training_terms;
    uint32_t *class_sizes;
    bool is_multilabel;

    uint32_t *first_copy; /* by row: the first of its set with the same words and labels */
    ARRAY(fault) faults;  /* by kind, and the worst first */
    size_t counts[FAULT_KINDS];
    size_t judged;    /* documents whose labels could be checked */
    double agreement; /* the share of their labels that the SVM gave too */
    drift_figures drift;
} audit;

static inline size_t test_rows_of(const audit *a)
{
    return a->words.rows.count - a->training_rows;
}

static inline bool is_looked_for(const audit *a, fault_kind kind)
{
    return kind == FAULT_LEAK || kind == FAULT_DRIFT
               ? test_rows_of(a) > 0
               : kind != FAULT_SHORTCUT || !a->words.settings.is_vectors;
}

/* `test` may be NULL. */
bool audit_data(task *t, const input *in, const input *test, const training_request *request,
                audit *a);

/* Each of these adds its kinds of fault. `words` is the training part of a->words. */
bool find_label_errors(task *t, const training_request *request, const matrix *words, audit *a);
bool find_twins(task *t, audit *a);
bool find_shortcuts(task *t, audit *a);                              /* after find_twins */
bool find_drift(task *t, const training_request *request, audit *a); /* after find_twins */
