/* One thread's way from a document that is being read to its verdict. */
#pragma once

#include "classify/model.h"
#include "classify/verdict.h"
#include "text/analyzer.h"

typedef struct labeller {
    const termsift_model *model;
    analyzer analyzer;
    id_array feature_of, tokens; /* by the analyzer's term; the tokens within one document */
    size_t most_remembered;
    ARRAY(matrix_entry) terms; /* of the latest document, by the analyzer's ids */
    classifying classifying;
    verdict verdict;
    ARRAY(double) contributions;
    keyed_array reasons;
} labeller;

/* labeller_finish is due even if this fails. */
bool labeller_init(task *t, labeller *l, const termsift_model *m);
void labeller_finish(labeller *l);

bool label_document(task *t, labeller *l, const answering *a, const document *d,
                    text_faults *faults);

typedef struct reason {
    slice term;
    double contribution;
} reason;

enum { MOST_REASONS = 5 };

/* The terms of the latest document that count most, for or against the class; the largest first.
 * With one label a document that is against its nearest rival. */
bool find_reasons(task *t, labeller *l, uint32_t class, reason reasons[static MOST_REASONS],
                  size_t *count);
