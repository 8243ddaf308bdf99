/* For formats with named fields: finds the columns of the text, the label and the other options,
 * and turns a row into a document. */
#pragma once

#include "base/wording.h"
#include "read/input.h"
#include "read/row_filter.h"
#include "read/written_list.h"

typedef struct parser parser;

typedef struct cell {
    slice text;                  /* NULL data: the row does not have it */
    bool is_list;                /* then a NUL follows each item */
    bool is_quoted, has_escapes; /* only in CSV and TSV */
} cell;

/* See label_form.h. */
typedef struct label_form {
    bool has_class_columns;  /* each label column is named after a class, and holds 0 or 1 */
    bool has_zeros;          /* and not only ones and blanks */
    bool has_unquoted_lists; /* a cell such as [a, b] is a list, although it has no quotes */
    size_t list_width;       /* of lists of 0 and 1; else 0 */
} label_form;

typedef struct column_plan {
    const read_settings *settings;
    size_t count;
    string_list names; /* empty ones without a header */
    id_array text, label_columns, keep;
    string_list kept_names;
    label_use labels;   /* settled once the plan is complete */
    uint32_t label, id; /* NO_ID if there is none; `label` is the first of label_columns */
    uint32_t attributes[ATTRIBUTES]; /* likewise */
    label_form form;
    buffer lacking; /* the model's text columns that the table does not have */
    bool label_is_in_doubt, text_is_only_column;
    bool is_suggest_sheet; /* and so has its own name for the text */
    bool was_suggested;    /* it has the columns of such a sheet, whichever are read */
    bool has_guess;        /* and the guess too, as in a workbook */

    /* Where --label names an object, such as "cats" for the columns cats.a and cats.b; else empty.
     */
    slice label_object;
    ARRAY(row_filter) where;
    buffer description; /* such as "text: body, label: topic" */
} column_plan;

/* A sheet of `suggest` starts with document, label and text, or in a workbook with these. */
extern const char *const workbook_sheet_names[4];
enum { PLAIN_SHEET_COLUMNS = 3 };

typedef struct column_defaults {
    const char *text, *label, *id;
} column_defaults;

/* Completes a plan that has its settings, names and `labels`. With NULL `defaults`, columns that no
 * option names are found by their usual names. */
bool plan_columns(task *t, const char *file, const column_defaults *defaults, column_plan *plan);

/* Makes the columns such as cats.a and cats.b the label's, for the name "cats", if there are any.
 */
bool take_label_object(task *t, column_plan *plan, slice name);

bool is_usual_text(slice name);
bool is_usual_label(slice name);

/* Whether --text, --label or the model names the column. */
bool is_given_name(const read_settings *settings, slice name);

/* NO_ID if there is none. Case does not count. */
uint32_t column_called(const column_plan *plan, const char *name);

/* Whether the name is given or usual. */
bool is_wanted_name(const read_settings *settings, slice name);

/* For a message: the column's name, or else its number. */
phrase column_title(const column_plan *plan, uint32_t column);

/* Copies the names of the text columns and those of --label, if they all have one. */
bool name_used_columns(task *t, const column_plan *plan, column_names *names);

/* How many of the table's columns a sheet of `suggest` would have without --keep. */
static inline size_t sheet_columns(const column_plan *plan)
{
    return PLAIN_SHEET_COLUMNS + plan->has_guess;
}

bool plan_uses(const column_plan *plan, uint32_t column);

/* Whether it is that of --weight, --group or --time, and so is never guessed to be another. */
static inline bool is_attribute(const column_plan *plan, uint32_t column)
{
    return is_among(column, plan->attributes, ATTRIBUTES);
}

/* Filters the row, and emits its document. `cells` has one for each column. */
bool emit_row(parser *p, const cell *cells);
