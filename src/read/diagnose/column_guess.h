/* Guesses the text and label columns from their contents, for the advice in an error. Nothing is
 * ever read by such a guess. */
#pragma once

#include "read/first_rows.h"
#include "read/formats/format.h"

/* After plan_columns has failed: proposes --text and --label, or if several columns could be the
 * label, names them in the message. False only when out of memory. */
bool propose_columns(task *t, source *s, const first_rows *first);

/* Whether the text column, found by its name alone, has no words while another column has or, not
 * being among the first rows' cells, may have. */
bool has_misleading_text_name(const column_plan *plan, const first_rows *first);
