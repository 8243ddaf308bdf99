/* Appends users' text and numbers to a buffer, escaped as each output format needs. */
#pragma once

#include "base/bytes.h"

/* Tab, LF, CR and the backslash become \t, \n, \r and \\. append_from_tsv undoes that. */
bool append_tsv(task *t, buffer *out, slice text);
bool append_from_tsv(task *t, buffer *out, slice escaped);

/* Quoted if need be, and after an apostrophe if a spreadsheet would run it as a formula. */
bool append_csv(task *t, buffer *out, slice text);

/* Quoted. An invalid byte becomes U+FFFD. */
bool append_json(task *t, buffer *out, slice text);

/* For libxlsxwriter, which escapes control characters itself. What XML cannot hold becomes U+FFFD.
 * A text of more than `longest` characters is cut, and ends with an ellipsis. */
bool append_xlsx(task *t, buffer *out, slice text, size_t longest, bool *is_cut);

/* For a terminal: control characters and invalid bytes become escapes. */
bool append_shown(task *t, buffer *out, slice text);

/* With the fewest digits, from 15 to 17, that read back as the same double. */
bool append_number(task *t, buffer *out, double number);
