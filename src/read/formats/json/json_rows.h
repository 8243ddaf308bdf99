/* JSON objects as the rows of a table, whose columns are the keys that the first objects have. */
#pragma once

#include "read/first_rows.h"
#include "read/formats/json/json_object.h"
#include "read/parser.h"

/* Finds a column by its key, in any letter case. */
typedef struct json_keys {
    string_set lower_case;
    ARRAY(bool) is_used;
} json_keys;

/* What the first objects show. Set the first two fields, and zero the rest. */
typedef struct json_survey {
    task *task;
    source *source; /* receives the columns' names */
    first_rows first;
    size_t objects;
    phrase problem; /* with the first malformed object that is not to be skipped */
    uint64_t problem_line;
    phrase nested_key; /* the first that holds a list of objects */

    json_keys keys;
    struct row_builder *builder;
} json_survey;

/* Whether there are enough objects, or a problem has ended the survey. */
bool json_survey_is_full(const json_survey *survey);
bool json_survey_add(json_survey *survey, slice object, uint64_t line);

/* Plans the source's columns, and gives it the details that json_emit_row needs. */
bool json_survey_plan(json_survey *survey);
void json_survey_release(json_survey *survey);

/* Makes a record of a trimmed text within the batch. If it is no object, that is a bad row. */
bool json_emit_row(parser *p, slice object);
