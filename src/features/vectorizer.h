/* From a document that is being read to its vector over some feature blocks. Each thread has its
 * own vectorizer, whose memory stays bounded on an endless stream. */
#pragma once

#include "features/block.h"

typedef struct block_reader {
    const feature_block *block;
    analyzer analyzer;
    id_array id_of, tokens; /* by the analyzer's term; the tokens within one document */
    size_t memory_limit;    /* past which the analyzer starts afresh */
    entry_array counts;     /* of the latest document: all its terms, by the analyzer's ids */
} block_reader;

typedef struct vectorizer {
    ARRAY(block_reader) readers; /* by block */
    weighted_vector vector;      /* of the latest document */
} vectorizer;

/* vectorizer_finish is due even if this fails. */
bool vectorizer_init(task *t, vectorizer *v, const block_array *blocks);
void vectorizer_finish(vectorizer *v);

/* The faults are those that the first block meets. */
bool vectorize(task *t, vectorizer *v, const document *d, text_faults *faults);
