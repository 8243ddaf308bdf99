/* What a job reads, and how: the caller's data with the reading options resolved. */
#pragma once

#include "read/class_choice.h"
#include "read/document.h"
#include "read/formats/arrow/frame.h"
#include "read/label_hierarchy.h"

/* The one field of a caller's vector is an unaligned array of these. A vector that --sample drew
 * from a file keeps its svmlight text instead. */
typedef struct packed_feature {
    uint32_t column;
    float value;
} packed_feature;

/* A document in memory: from the caller, or drawn by --sample. */
typedef struct stored_document {
    slice *fields;
    size_t field_count;
    document_attributes attributes; /* is_labelled is false only if the labels are unknown */
    slice labels;                   /* each followed by a NUL */
    const string_list *kept_names;
    bool is_vector, counts_rows;
    const char *file; /* where it came from, for messages; or NULL */
    uint64_t line;    /* without a file: its number among the documents */
} stored_document;

struct termsift_data {
    pool memory;
    text_list paths;
    ARRAY(frame) frames;
    ARRAY(stored_document) documents;
};

/* Points the document's slices at copies, in one allocation that starts at its fields. */
bool store_document(task *t, stored_document *d);

enum { BAD_ROWS_ERROR, BAD_ROWS_SKIP }; /* in the order of the option's choices */

/* The columns that a model was trained on. `label` may name an object. */
typedef struct column_names {
    string_list text, label;
} column_names;

enum { ATTRIBUTE_WEIGHT, ATTRIBUTE_GROUP, ATTRIBUTE_TIME, ATTRIBUTES };

/* The fields are named after their options. NULL or NUL means that the option is not set. */
typedef struct read_settings {
    const char *format, *encoding, *sheet;
    const char *text, *label, *id, *keep;
    const char *attributes[ATTRIBUTES]; /* --weight, --group and --time */
    const char *labels, *label_separator;
    text_list include, where;
    uint64_t skip_lines, sample;
    unsigned bad_rows;
    date_order date_order;
    char delimiter, quote, escape;
    bool no_header;

    /* Whether the option was given at all, even as "none" or "false"; then it is not guessed. */
    bool has_quote, has_no_header;

    bool is_test_set; /* it may lack the columns of --id and --keep, or have no columns at all */
    bool keeps_text;  /* the text columns join those of --keep */
    label_hierarchy hierarchy;
    bool takes_all_columns;          /* as the text, for a table that has no documents */
    bool needs_body_and_topics;      /* leaves out the Reuters stories that lack either */
    const column_names *of_model;    /* NULL unless the job applies a model */
    const class_choice *choice;      /* NULL without --by, --merge and --against */
    struct date_survey *date_survey; /* NULL but in the pass of date_survey.h */
} read_settings;

typedef struct input {
    const termsift_data *data; /* may be NULL, which reading refuses */
    read_settings settings;
    const struct held_input *held; /* its documents, if make_repeatable has taken them; or NULL */
} input;
