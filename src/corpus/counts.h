/* How many documents and tokens have each term, overall and in each class. */
#pragma once

#include "base/sort.h"
#include "platform/output_file.h"
#include "read/input.h"
#include "text/settings.h"

typedef struct term_count {
    uint32_t term, documents;
    uint64_t tokens;
} term_count;

typedef struct class_counts {
    uint64_t documents;
    ARRAY(term_count) terms; /* those that occur in the class, in no fixed order */
} class_counts;

/* What scores and q-values need to know of a corpus, when only some of its terms are at hand. */
typedef struct whole_corpus {
    uint64_t tokens, *class_tokens;

    /* Histograms of the other terms that pass --min-df and --max-df, sorted by table_key: one of
     * all these terms, with 0 for in_class; and for each class, one of those that occur in it. */
    keyed_array bands, *tables;
} whole_corpus;

static inline uint64_t table_key(uint64_t documents, uint64_t in_class)
{
    return documents << 32 | in_class;
}

/* Terms and classes are numbered in byte order, so a lower id wins a tie. */
typedef struct counts {
    text_settings settings;
    uint64_t documents;
    string_list terms, class_names;
    uint32_t *term_documents;
    uint64_t *term_tokens;
    class_counts *classes;
    const whole_corpus *whole; /* NULL if these are all the terms */

    /* For the advice in errors. */
    unsigned dropped; /* DROPPED_ bits */
    bool label_is_folder;
} counts;

/* Reads documents and count files. */
bool counts_read(task *t, const input *in, const text_request *terms, counts *result);

/* The same for a part of a corpus: it may be empty, and what was noticed is only left in `r`. */
struct reading;
bool counts_read_part(task *t, const input *in, const text_request *terms, struct reading *r,
                      counts *result);

/* Adds up the parts, and releases their memory. */
bool counts_merge(task *t, counts *parts, size_t part_count, counts *sum);

/* Names the options that left no term. */
bool fail_without_terms(task *t, unsigned dropped);

/* The fields of a count file. A false result is a lack of memory; damage is left in `r`. */
bool counts_put(binary_writer *w, const counts *c);
bool counts_get(task *t, binary_reader *r, uint64_t least_documents, counts *c);

bool count_file_save(task *t, const counts *c, output_file *file);
bool count_file_parse(task *t, const char *path, slice bytes, counts *c);

/* Sums the counts of one class in a table with a place for every term. */
typedef struct accumulator {
    ARRAY(struct accumulator_cell) cells;
    id_array touched;
} accumulator;

typedef struct accumulator_cell {
    uint32_t last_document, documents;
    uint64_t tokens;
} accumulator_cell;

bool accumulator_prepare(task *t, accumulator *a, size_t terms);

static inline void accumulate(accumulator *a, term_count count)
{
    accumulator_cell *c = &a->cells.items[count.term];
    if (!c->documents)
        a->touched.items[a->touched.count++] = count.term;
    c->documents += count.documents;
    c->tokens += count.tokens;
}

/* Replaces the class's terms with the sums, and leaves the accumulator empty. */
bool accumulator_move(task *t, accumulator *a, class_counts *into);
void accumulator_release(accumulator *a);

/* An svmlight value stands for this many tokens: its size, rounded up. */
uint64_t tokens_of_value(double value);
