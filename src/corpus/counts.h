/* Term counts: how many documents and tokens have each term, overall and in each class. They are
 * counted from documents, merged, and stored in count files. */
#pragma once

#include "base/sort.h"
#include "platform/output_file.h"
#include "read/input.h"
#include "text/settings.h"
#include "text/spellings.h"

typedef struct term_count {
    uint32_t term, documents;
    uint64_t tokens;
} term_count;

typedef struct class_counts {
    uint64_t documents;
    ARRAY(term_count) terms; /* those that occur in the class, in no fixed order */
} class_counts;

uint64_t total_class_tokens(const class_counts *class);

/* How many terms have one 2x2 table. Its counts are in the unit of the selection. */
typedef struct table_bin {
    uint64_t frequency, in_class, terms;
} table_bin;

/* Sorted by frequency, then by in_class. */
typedef ARRAY(table_bin) table_histogram;

/* What scores and q-values need to know of a corpus, if the counts hold only some of its terms. */
typedef struct whole_corpus {
    uint64_t tokens, *class_tokens;

    /* Histograms of the omitted terms that pass --min-df and --max-df. `bands`
     * counts all of them, with 0 for in_class; tables[c] counts those that occur in class c. */
    table_histogram bands, *tables;
} whole_corpus;

/* Terms and classes are numbered in byte order, so a lower id wins a tie. */
typedef struct counts {
    text_settings settings;
    uint64_t documents;
    string_list terms, class_names;
    uint32_t *term_documents;
    uint64_t *term_tokens;
    class_counts *classes;
    spelling_list spellings;
    const whole_corpus *whole; /* NULL if these are all the terms */
    bool has_count_files;      /* so not all documents can be read again */
    bool keeps_spellings;      /* a hierarchy makes 1 and 1.0 different classes */

    /* For the advice in errors. */
    unsigned dropped; /* DROPPED_ bits */
    bool label_is_folder;
} counts;

/* Counts the input's documents, adds its count files, and reports on them. Empty input fails. */
bool counts_read(task *t, const input *in, const text_request *terms, counts *result);

/* The same for a part of a corpus, which may be empty. Its warnings are only recorded in `r`. */
struct reading;
bool counts_read_part(task *t, const input *in, const text_request *terms, struct reading *r,
                      counts *result);

/* Makes a count file's classes those of o->choice, or fails if that cannot be exact. */
bool counts_apply_choice(task *t, const char *name, const read_settings *o, choice_tally *tally,
                         counts *c);

/* Adds up one part or more, and consumes them. */
bool counts_merge(task *t, counts *parts, size_t part_count, counts *sum);

/* Appends the commonest spelling of each of the terms to `displays`. */
static inline bool counts_display(task *t, const counts *c, const id_array *terms,
                                  string_list *displays)
{
    return spellings_choose(t, &c->spellings, &c->terms, c->term_tokens, terms, displays);
}

/* Fails with a message that names the options that left no term. `dropped` has DROPPED_ bits. */
bool fail_without_terms(task *t, unsigned dropped);

/* Write and read the fields of a count file. False means out of memory; damage sets r->failed. */
bool counts_put(binary_writer *w, const counts *c);
bool counts_get(task *t, binary_reader *r, uint64_t least_documents, counts *c);

bool count_file_save(task *t, const counts *c, output_file *file);
bool count_file_parse(task *t, const char *path, slice bytes, counts *c);

/* A sparse accumulator: sums the counts of one class in a dense table, and lists its terms. */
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

/* The number of tokens that an svmlight value stands for: its magnitude, rounded up. */
uint64_t tokens_of_value(double value);
