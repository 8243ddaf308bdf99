/* One thread's share of counting documents into a count table.
 *
 * Looking up each (term, class) pair as it occurs would miss the cache and the branch predictor.
 * Instead the documents' term ids are appended to a log. A full log is summed class by class in one
 * small array, and the sums go to the table. So the order of the rows costs nothing.
 *
 * A few large classes each have such an array for the common terms, which then need no log. */
#pragma once

#include "corpus/ngram_records.h"
#include "text/analyzer.h"

/* The logged documents of one class; or of all that have some number of classes other than one. */
typedef struct document_group {
    uint32_t latest;    /* an index into `members` + 1, or 0 */
    uint32_t common;    /* an index into `common` + 1, or 0 */
    uint64_t documents; /* logged or not */
    uint64_t tokens;    /* since its common sums were last sent */
} document_group;

typedef struct common_sums {
    uint64_t *sums;
    uint32_t class;
    uint16_t documents;
} common_sums;

typedef ARRAY(document_group) group_array;

typedef struct counter {
    count_table *table;
    analyzer analyzer;
    id_array table_ids; /* by the analyzer's ids */
    unsigned dropped;   /* DROPPED_ bits, of earlier analyzers */
    size_t most_logged, most_words, most_common;
    ARRAY(common_sums) common;

    id_array log;
    id_array beside; /* for each of `log`: a vector's tokens, or the spelling of an n-gram's word */
    ARRAY(struct group_member) members;
    group_array classes, corrections; /* by class, and by number of classes */
    id_array logged_classes, logged_corrections;

    ARRAY(uint64_t) sums; /* by term */
    id_array summed;
    seen_ngrams seen;
    record_batches of_words, of_ngrams;
} counter;

/* `c` is all zeros. Call counter_close even if this fails. */
bool counter_init(task *t, counter *c, count_table *table, const text_settings *settings);
bool counter_add(task *t, counter *c, const document *d, text_faults *faults);

/* Hands all that is left to the table. */
bool counter_finish(task *t, counter *c);

/* Frees all but `classes`. */
void counter_close(counter *c);
