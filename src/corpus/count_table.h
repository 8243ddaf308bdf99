/* The counts of a corpus while it is read: one table for all threads, so that memory does not grow
 * with their number. It has partitions, each with its own lock, and threads add many things to a
 * partition at a time. An n-gram is known by the ids of its words, and gets its text at the end. */
#pragma once

#include "corpus/count_records.h"
#include "corpus/counts.h"
#include "text/vocabulary.h"

/* The low bits of a word's id are its partition, which has every term that starts with it. */
enum { PARTITION_BITS = 8, PARTITIONS = 1 << PARTITION_BITS };

/* A term's total is its sum over the classes, plus a correction for documents in no class or in
 * several. A correction may be negative, which unsigned arithmetic carries correctly. */
enum { TAG_CORRECTION = NO_TAG + 1, TAG_FIRST_CLASS };
#define TAG_SPELLING (1U << 31) /* with the id of a way to write the term, if that is a word */

typedef struct table_partition {
    pthread_mutex_t lock;
    vocabulary words;       /* and their spellings. Any term that has a text counts as a word. */
    record_table of_words;  /* with one id */
    record_table of_ngrams; /* with those of the words as they are spelled, and then NO_ID */
} table_partition;

typedef struct count_table {
    size_t ngrams; /* the width of their records */
    _Atomic size_t word_count;
    table_partition partitions[PARTITIONS];
} count_table;

/* These make an empty one of all zeros, or forget what it has. */
void partition_clear(table_partition *p);
void count_table_clear(count_table *table, size_t ngrams);

/* Extends `ids` until it has the table's id for every string of `words`. */
bool count_table_add_words(task *t, count_table *table, const string_list *words, id_array *ids);

/* Adds records of words if `width` is 1, and else of n-grams. */
bool count_table_add(task *t, count_table *table, size_t partition, size_t width,
                     const uint32_t *records, size_t count);

/* Empties the table into the terms, totals, spellings and classes' terms of `c`. The class with the
 * tag TAG_FIRST_CLASS + i is c->classes[class_ids->items[i]]. */
bool count_table_sort(task *t, count_table *table, const id_array *class_ids, counts *c);
