/* Users' text and numbers, as each output format needs them. */
#pragma once

#include "base/bytes.h"

/* Tab, LF, CR and the backslash become \t, \n, \r and \\. */
bool append_tsv(task *t, buffer *out, slice text);
bool append_from_tsv(task *t, buffer *out, slice escaped);

/* Quoted if need be, and after an apostrophe if a spreadsheet would run it as a formula. */
bool append_csv(task *t, buffer *out, slice text);

bool append_json(task *t, buffer *out, slice text);

/* With control characters as escapes. */
bool append_shown(task *t, buffer *out, slice text);

/* With as few digits as read back to the same double. */
bool append_number(task *t, buffer *out, double number);
