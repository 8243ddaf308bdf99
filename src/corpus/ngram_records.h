/* Makes a record of each n-gram of a document. The first of equal n-grams counts the document. */
#pragma once

#include "corpus/record_batches.h"

/* Where a document's counts go, and how many times. */
typedef struct count_target {
    uint32_t tag;
    uint64_t times;
} count_target;

/* A document's words, as an analyzer numbers their terms and spellings. */
typedef struct word_run {
    const uint32_t *terms, *spellings;
    uint32_t count;
    const uint32_t *table_ids; /* by the analyzer's ids */
} word_run;

/* A hash table of where a document's n-grams occur. It is never emptied: each document's positions
 * start above all earlier ones. For one thread; all zeros is a new one. */
typedef struct seen_ngrams {
    id_array positions;
    uint32_t first_position;
} seen_ngrams;

bool add_ngram_records(task *t, record_batches *b, seen_ngrams *seen, word_run words,
                       count_target target);
