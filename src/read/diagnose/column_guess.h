/* Guesses the text and label columns from their contents, for the advice in an error. Nothing is
 * ever read by such a guess. */
#pragma once

#include "base/wording.h"
#include "read/columns.h"

/* What the first rows hold in a column. It starts as zeros. */
typedef struct column_survey {
    string_set values;
    size_t bytes, filled;
} column_survey;

bool survey_value(task *t, column_survey *survey, slice value);

/* Guesses the columns that the plan lacks. Either result may be NO_ID. */
void guess_columns(const column_plan *plan, const column_survey *surveys, uint32_t *text,
                   uint32_t *label);

/* Adds `other_options`, --text and --label to the error of plan_columns, if they may help. */
void suggest_columns(task *t, const column_plan *plan, const column_survey *surveys,
                     const char *other_options);
