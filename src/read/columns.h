/* For formats with named fields: which is the text, which the label, and what becomes of a row. */
#pragma once

#include "read/document.h"

typedef struct parser parser;

typedef struct cell {
    slice text;   /* NULL data: the row does not have it */
    bool is_list; /* then a NUL follows each item */
    bool has_doubled_quotes;
} cell;

typedef struct row_filter {
    uint32_t column;
    slice value;
} row_filter;

typedef struct column_plan {
    size_t count;
    string_list names; /* empty ones without a header */
    id_array text, keep;
    string_list kept_names;
    label_use labels;   /* settled once the plan is complete */
    uint32_t label, id; /* NO_ID if there is none */
    bool label_is_in_doubt, text_is_only_column;
    ARRAY(row_filter) where;
    const char *description;
} column_plan;

/* What the first rows hold in a column; an error's suggestion is based on it. */
typedef struct column_survey {
    string_set values;
    size_t bytes, filled;
} column_survey;

typedef struct column_defaults {
    const char *text, *label, *id;
} column_defaults;

/* Completes a plan that has its names and `labels`. `defaults` is NULL to look for the usual names.
 */
bool plan_columns(task *t, const char *file, const column_defaults *defaults, column_plan *plan);

/* Adds --text and --label, as the survey suggests them, to the error of plan_columns. */
void suggest_columns(task *t, const column_plan *plan, const column_survey *surveys,
                     const char *other_options);

bool survey_value(task *t, column_survey *survey, slice value);

/* The columns that most likely hold the text and the label. */
void guess_columns(const column_plan *plan, const column_survey *surveys, uint32_t *text,
                   uint32_t *label);

/* Whether a header cell is one that the options or the usual names ask for. */
bool is_wanted_name(const termsift_options *options, slice name);

bool plan_uses(const column_plan *plan, uint32_t column);

/* Filters the row, and emits its document. `cells` has one for each column. */
bool emit_row(parser *p, const cell *cells);
