/* The values of all options, and the table that describes them. */
#pragma once

#include "base/bytes.h"

/* Each enum follows the order of its option's choices. */
enum { OUTPUT_TABLE, OUTPUT_TSV, OUTPUT_CSV, OUTPUT_JSON, OUTPUT_RULES };
enum { BAD_ROWS_ERROR, BAD_ROWS_SKIP };
enum { TOKENIZER_WORDS, TOKENIZER_LETTERS, TOKENIZER_WHITESPACE };
enum { STRIP_HTML = 1, STRIP_URLS = 2, STRIP_EMAILS = 4 };
enum { COMBINE_TURNS, COMBINE_MAX, COMBINE_MEAN };

enum { ORDER_LEXIMIN, ORDER_LEX, ORDER_MEAN, ORDER_MAXIMIN, ORDER_PARETO };

enum { MULTICLASS_OVR, MULTICLASS_OVO, MULTICLASS_JOINT };
enum { LOSS_SQUARED_HINGE, LOSS_HINGE };
enum { PENALTY_L2, PENALTY_L1 };
enum { KERNEL_LINEAR, KERNEL_POLYNOMIAL, KERNEL_RBF };

enum { AXIOMS_TO_A4, AXIOMS_TO_A5, AXIOMS_TO_A6 };

enum { MOST_DEGREE = 10 };
enum { MOST_NGRAM_WORDS = 8, MOST_OPTIONS = 256 };

/* A number of documents, or a share of them. */
typedef struct amount {
    double value;
    bool is_share;
} amount;

typedef ARRAY(const char *) text_list;

struct termsift_options {
    pool memory;
    bool given[MOST_OPTIONS]; /* by row of the table */
    termsift_message_callback *on_message;
    termsift_progress_callback *on_progress;
    void *message_user, *progress_user;

    /* By size, then in the order of the table. */
    uint64_t k, min_class_df, max_pairs, folds, neighbours, epochs, degree, top, n;
    uint64_t skip_lines, sample, min_length, ngrams, threads, seed, max_memory;
    double smoothing, max_q, until_separated, cost, balance, tolerance, alpha, lambda, gamma, coef0;
    const char *lists, *weighting, *protocol, *report, *noise_words, *classifier, *abstain;
    double dirichlet;
    const char *rules;
    const char *format, *text, *label, *id, *keep, *encoding, *stem, *stopwords;
    text_list methods, classes, requirements, include, where, more_stopwords, more_rules;
    amount min_df, max_df;
    unsigned combine, order, multiclass, loss, penalty, kernel, bad_rows, tokenizer, strip;
    unsigned output_format;
    char delimiter, quote, label_separator; /* NUL for none */
    bool any_sign, shared, robustness, noise_growth, no_averaging, no_calibration;
    bool explain, scores, wide, by_rule, no_header, quiet;

    /* Of the axioms commands. */
    uint64_t grid;
    double prior;
    unsigned axioms;
    bool a6_on_grid;
    const char *denominator, *a5_weight;
    text_list basis;
};

typedef enum option_type {
    OPTION_FLAG,      /* bool */
    OPTION_WHOLE,     /* uint64_t within the range */
    OPTION_REAL,      /* double within the range */
    OPTION_CHOICE,    /* unsigned: which of the words in `value` */
    OPTION_CHOICES,   /* unsigned: a bit for each of them */
    OPTION_TEXT,      /* const char * */
    OPTION_LIST,      /* text_list */
    OPTION_CHARACTER, /* char */
    OPTION_AMOUNT,    /* amount */
    OPTION_BYTES      /* uint64_t */
} option_type;

typedef struct option {
    const char *name, *value, *default_value;
    option_type type;
    size_t offset;
    const char *help;
    double least, most;
    const char *commands; /* if fewer than those of its group */
} option;

typedef struct option_group {
    const char *title, *commands;
    const option *options;
    size_t count;
} option_group;

extern const option_group option_groups[];
extern const size_t option_group_count;

/* The defaults, in the task's pool. */
termsift_options *options_default(task *t);

/* A copy in the task's pool. Where the user set nothing, it has the values of `presets`: names and
 * values by turns, then NULL. */
termsift_options *options_with_presets(task *t, const termsift_options *options,
                                       const char *const *presets);

/* The value as it could be typed; of a list, the last. Not for characters or sizes. */
bool option_print(task *t, const termsift_options *options, const char *name, buffer *out);

/* For commands whose -k is optional: refuses the options of selecting without it. */
bool check_selecting_needs_k(task *t);

/* Whether the user set it; `name` must be in the table. */
bool option_given(const termsift_options *options, const char *name);
