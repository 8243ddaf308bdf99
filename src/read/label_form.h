/* How a table writes its labels, and the classes that a row's cells then stand for. */
#pragma once

#include "read/first_rows.h"

/* Settles the plan's `form` from the first rows. It fails if its label columns make no sense
 * together. `file` is for the message. */
bool settle_label_form(task *t, const char *file, const first_rows *first, column_plan *plan);

/* Gives the record its classes. A row that does not fit the form is a bad row; if such rows are
 * skipped, this clears `is_good`. */
bool add_row_labels(parser *p, const column_plan *plan, const cell *cells, bool *is_good);
