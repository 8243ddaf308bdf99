/* The dialect that the first rows of a CSV or TSV file are written in. Each function takes the
 * file's first lines as `head`. */
#pragma once

#include "read/first_rows.h"
#include "read/formats/format.h"

/* Sets the source's delimiter; fails if two would do equally well. */
bool choose_delimiter(task *t, source *s, slice head);

/* For TSV without --quote: sets how far quotes count, and undoes the escapes of our own tables. */
bool choose_tsv_quoting(task *t, source *s, slice head);

/* Proposes a dialect that suits the rows better, if there is one. With `needs_names`, it must show
 * a header with known names. */
bool propose_dialect(task *t, source *s, slice head, bool needs_names, bool *is_proposed);

/* After a bad row: proposes quotes or escapes under which all of `rows` are good. `keeps_quote`
 * tells that earlier rows need the present quote. */
void propose_quoting(parser *p, slice rows, bool keeps_quote);
