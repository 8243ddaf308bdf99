/* What the first rows hold in a column. All guesses about headers and columns start from this. */
#pragma once

#include "read/first_rows.h"

typedef struct column_survey {
    size_t filled;                   /* cells that are neither blank nor NA */
    size_t values, distinct, unique; /* a list has a value for each item; `unique` occur once */
    size_t numbers, fractions, dates, links;
    size_t bits, booleans; /* 0 or 1; true or false */
    size_t opinions;       /* positive, spam and the like */
    size_t longest, bytes;
    size_t prose; /* the bytes in cells with several words, and a quarter of those with one */
} column_survey;

column_survey survey_column(const first_rows *f, size_t column);

/* The text of a cell without blanks around it; empty if the cell is missing. */
slice trimmed_cell(const first_row *row, size_t column);

/* Whether any of the rows has this in the column. */
bool column_has(const first_rows *f, size_t column, slice value);

/* NA, null and the other ways in which programs print a missing value. */
bool spells_missing(slice text);

/* Whether it is a number, a date or a time. */
bool is_figure(slice text);
size_t word_count(slice text);
