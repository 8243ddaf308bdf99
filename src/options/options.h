/* The values of all options, and the table that describes them. The values lie in the settings
 * structs of the layers that use them, so api/ resolves most of a request by copying one. */
#pragma once

#include "evaluate/settings.h"
#include "learn/params.h"
#include "query/rules/rules.h"
#include "read/input.h"
#include "select/settings.h"

enum { AXIOMS_TO_A4, AXIOMS_TO_A5, AXIOMS_TO_A6 };
enum { MOST_OPTIONS = 256 };

/* An option that has no default and was not given is NAN if it is a real, NOT_CHOSEN if it is a
 * choice, infinite if it is an amount, and otherwise zeros. */
struct termsift_options {
    pool memory;
    bool given[MOST_OPTIONS]; /* by the first row of the table that has the option's name */
    callbacks callbacks;

    read_settings read;
    text_request terms;
    selection_settings selection;
    comparison_settings comparison;
    learner_params learner;
    rule_source rules;

    uint64_t k, folds, top, n, width, grid, threads, seed, max_memory, max_size;
    double dirichlet, prior;
    const char *lists, *weighting, *protocol, *report, *title, *classifier, *abstain;
    const char *denominator, *a5_weight, *char_ngrams, *word_vectors;
    const char *errors, *reject_label, *hierarchy, *level_separator;
    double target_precision;
    bool separate_fields, allow_no_label;
    text_list methods, basis, merge, against, class_weights, test;
    unsigned by, date_order, combine, output_format, axioms;
    bool phrases, phrases_only, shared, no_calibration, explain, scores, wide, by_rule, a6_on_grid,
        quiet;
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
    OPTION_BYTES,     /* uint64_t */
    OPTION_SEPARATOR  /* const char *: a text, or a character as OPTION_CHARACTER names it */
} option_type;

/* An option has a row for each way in which the commands describe it. A `value` in brackets may be
 * left out, as a flag's is. */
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

/* The rows are numbered across the groups. NULL past the last. */
const option *option_at(size_t row);

/* Whether the command takes the row `o` of the group `g`. */
bool option_concerns(const option_group *g, const option *o, const char *command);

/* A job's own copy, in the task's pool, with --protocol expanded and the options that `command`
 * does not take at their defaults. NULL `options` are the defaults; a NULL `command` takes all. */
termsift_options *options_resolve(task *t, const termsift_options *options, const char *command);

/* Parses the value and marks the option as given. The task's locale must be neutral. */
bool option_set(task *t, termsift_options *options, const char *name, const char *value);

/* Appends the value as it could be typed. Not for lists, characters or sizes. */
bool option_print(task *t, const termsift_options *options, const char *name, buffer *out);

/* Whether the user or the protocol set it; `name` must be in the table. */
bool option_given(const termsift_options *options, const char *name);

/* protocol.c: sets what --protocol stands for, where the user set nothing. */
bool expand_protocol(task *t, termsift_options *options);
