/* What the first rows of a CSV or TSV file suggest: its separator, and whether its header is where
 * it was taken to be. Each function uses `row` as scratch space. */
#pragma once

#include "read/formats/format.h"

/* Sets the source's delimiter; fails if two would do equally well. */
bool choose_delimiter(task *t, source *s, slice head, csv_row *row);

/* The commonest number of fields in the first rows. */
size_t usual_width(const source *s, slice head, csv_row *row);

/* The options under which a line near the top is a header with known names; or "". */
phrase other_header_options(const source *s, slice head, csv_row *row);

/* Adds advice to the error of plan_columns. `head` is the file's first lines, and `rows` is the
 * part of them after the header. */
void advise_on_columns(task *t, const source *s, slice head, slice rows, csv_row *row);

/* Fails if the column plan is likely to misread the file. A lesser doubt is left in the source. */
bool check_header(task *t, source *s, slice head, slice rows, csv_row *row);
