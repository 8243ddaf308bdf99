/* Turns a document into its weighted vector over some feature blocks. Each thread has its own
 * vectorizer, whose memory stays bounded on an endless stream. */
#pragma once

#include "features/block.h"

typedef struct block_reader {
    const feature_block *block;
    analyzer analyzer;
    id_array id_of;      /* from the analyzer's ids to the block's, or to NO_ID */
    id_array scratch;    /* for count_terms */
    size_t memory_limit; /* the analyzer is restarted when it outgrows this */
    entry_array counts;  /* of the latest document: all its terms, by the analyzer's ids */
} block_reader;

typedef struct vectorizer {
    ARRAY(block_reader) readers; /* by block */
    weighted_vector vector;      /* of the latest document */
} vectorizer;

/* Borrows `blocks`. Call vectorizer_finish even if this fails. */
bool vectorizer_init(task *t, vectorizer *v, const block_array *blocks);
void vectorizer_finish(vectorizer *v);

/* Fills v->vector. `faults` gets only those that the first block meets. */
bool vectorize(task *t, vectorizer *v, const document *d, text_faults *faults);
