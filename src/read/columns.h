/* For formats with named fields: finds the columns of the text, the label and the other options,
 * and turns a row into a document. */
#pragma once

#include "read/input.h"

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
    const read_settings *settings;
    size_t count;
    string_list names; /* empty ones without a header */
    id_array text, keep;
    string_list kept_names;
    label_use labels;   /* settled once the plan is complete */
    uint32_t label, id; /* NO_ID if there is none */
    bool label_is_in_doubt, text_is_only_column;

    /* Where --label names an object, such as "cats" for the columns cats.a and cats.b; else empty.
     */
    slice label_object;
    ARRAY(row_filter) where;
    buffer description; /* such as "text: body, label: topic" */
} column_plan;

typedef struct column_defaults {
    const char *text, *label, *id;
} column_defaults;

/* Completes a plan that has its settings, names and `labels`. With NULL `defaults`, columns that no
 * option names are found by their usual names. */
bool plan_columns(task *t, const char *file, const column_defaults *defaults, column_plan *plan);

/* Counts the unassigned columns that have a usual name for a label, and gives the first. */
size_t find_usual_label(const column_plan *plan, uint32_t *column);

/* Whether a header cell is one that the options or the usual names ask for. */
bool is_wanted_name(const read_settings *settings, slice name);

bool plan_uses(const column_plan *plan, uint32_t column);

/* Filters the row, and emits its document. `cells` has one for each column. */
bool emit_row(parser *p, const cell *cells);
