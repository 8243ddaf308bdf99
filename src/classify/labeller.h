/* One thread's way from a document that is being read to its prediction. */
#pragma once

#include "classify/model.h"
#include "classify/prediction.h"
#include "features/vectorizer.h"

typedef struct labeller {
    const termsift_model *model;
    vectorizer vectorizer;
    scoring scoring;
    prediction prediction; /* of the latest document */
    real_array contributions;
    keyed_array reasons;
} labeller;

/* labeller_finish is due even if this fails. */
bool labeller_init(task *t, labeller *l, const termsift_model *m);
void labeller_finish(labeller *l);

bool label_document(task *t, labeller *l, const answer_policy *policy, const document *d,
                    text_faults *faults);

typedef struct reason {
    slice term;
    double contribution;
} reason;

enum { MOST_REASONS = 5 };

/* The terms of the latest document that count most for or against the class, the largest first.
 * With one label a document, they explain its lead over its nearest rival. */
bool find_reasons(task *t, labeller *l, uint32_t class, reason reasons[static MOST_REASONS],
                  size_t *count);
