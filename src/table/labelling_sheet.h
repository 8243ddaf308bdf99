/* The table of `suggest` as a person sees it in a workbook. */
#pragma once

#include "table/table.h"

/* The first columns of the workbook. Other formats lack the guess. Kept columns follow. */
enum { SHEET_DOCUMENT, SHEET_LABEL, SHEET_GUESS, SHEET_TEXT, SHEET_COLUMNS };

/* Makes a table that has the part "guesses" as a column, beside the label. It has no parts. */
termsift_table *labelling_sheet(task *t, const termsift_table *suggestions);
