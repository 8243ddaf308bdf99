/* What the first rows of a CSV or TSV file suggest: its separator, and whether its header is where
 * it was taken to be. Each function uses `row` as scratch space. */
#pragma once

#include "base/wording.h"
#include "read/formats/format.h"

/* Sets the source's delimiter; fails if two would do equally well. */
bool choose_delimiter(task *t, source *s, slice head, csv_row *row);

/* The commonest number of fields. */
size_t usual_width(const source *s, slice head, csv_row *row);

/* The options under which a line near the top is a header with known names; or "". */
phrase other_header_options(const source *s, slice head, csv_row *row);

/* Both take the file's first lines, and the `rows` among them that follow the header. The first
 * adds advice to the error of plan_columns. The second fails if a plan that succeeded is likely to
 * misread the file, and notes a lesser doubt in the source. */
void advise_on_columns(task *t, const source *s, slice head, slice rows, csv_row *row);
bool check_header(task *t, source *s, slice head, slice rows, csv_row *row);
