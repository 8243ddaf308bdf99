/* The values of all options, and the table that describes them. */
#pragma once

#include "base/bytes.h"

/* Each enum follows the order of its option's choices. */
enum { OUTPUT_TABLE, OUTPUT_TSV, OUTPUT_CSV, OUTPUT_JSON };
enum { BAD_ROWS_ERROR, BAD_ROWS_SKIP };
enum { TOKENIZER_WORDS, TOKENIZER_LETTERS, TOKENIZER_WHITESPACE };
enum { STRIP_HTML = 1, STRIP_URLS = 2, STRIP_EMAILS = 4 };
enum { COMBINE_TURNS, COMBINE_MAX, COMBINE_MEAN };

enum { ORDER_LEXIMIN, ORDER_LEX, ORDER_MEAN, ORDER_MAXIMIN, ORDER_PARETO };

enum { MULTICLASS_OVR, MULTICLASS_OVO, MULTICLASS_JOINT };
enum { LOSS_SQUARED_HINGE, LOSS_HINGE };
enum { PENALTY_L2, PENALTY_L1 };
enum { KERNEL_LINEAR, KERNEL_POLYNOMIAL, KERNEL_RBF };

enum { MOST_DEGREE = 10 };
enum { MOST_NGRAM_WORDS = 8, MOST_OPTIONS = 128 };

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

    uint64_t k, min_class_df, max_pairs;
    const char *lists, *weighting, *protocol, *report;
    text_list methods, classes;
    double smoothing, max_q, until_separated;
    bool any_sign, shared;
    unsigned combine;

    uint64_t folds;
    const char *noise_words;
    text_list requirements;
    unsigned order;
    bool robustness, noise_growth;

    const char *classifier;
    unsigned multiclass, loss, penalty, kernel;
    double cost, balance, tolerance, alpha, lambda, gamma, coef0;
    uint64_t neighbours, epochs, degree;
    bool no_averaging, no_calibration;

    uint64_t top;
    const char *abstain;
    bool explain, scores;

    const char *format, *text, *label, *id, *keep, *encoding;
    char delimiter, quote, label_separator; /* NUL for none */
    bool no_header;
    uint64_t skip_lines, sample;
    text_list include, where;
    unsigned bad_rows;

    unsigned tokenizer, strip;
    uint64_t min_length, ngrams;
    const char *stem, *stopwords;
    amount min_df, max_df;

    unsigned output_format;
    uint64_t threads, seed, max_memory;
    bool quiet;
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
