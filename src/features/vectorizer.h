/* Turns a document into its weighted vector. Each thread has its own vectorizer, whose memory stays
 * bounded on an endless stream. */
#pragma once

#include "features/block.h"

typedef struct vectorizer {
    const feature_block *block;
    analyzer analyzer;
    term_links links;    /* of the analyzer's terms */
    id_array scratch;    /* for count_terms */
    size_t memory_limit; /* the analyzer is restarted when it outgrows this */
    uint64_t words_read;

    /* Of the latest document. */
    entry_array counts; /* all its terms, by the analyzer's ids */
    weighted_vector vector;
} vectorizer;

/* Borrows `block`. Call vectorizer_finish even if this fails. */
bool vectorizer_init(task *t, vectorizer *v, const feature_block *block);
void vectorizer_finish(vectorizer *v);

bool vectorize(task *t, vectorizer *v, const document *d, text_faults *faults);

/* How to show the term at a place in `counts`. It lasts until the next document. */
slice counted_term(const vectorizer *v, size_t place);
