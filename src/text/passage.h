/* Cuts a short excerpt around a match, to show a term in its context. */
#pragma once

#include "base/bytes.h"

typedef struct passage {
    buffer text;                 /* on one line; empty if none was found */
    size_t mark_start, mark_end; /* the offsets of the match in `text` */
    uint64_t priority;    /* a random priority: of all candidate passages, the lowest is shown */
    size_t further_bytes; /* of context on each side, beyond the few words that suit a table */
} passage;

/* Fills `p` with `span`, which must lie within `text`, and a few words on each side. */
bool cut_passage(task *t, slice text, slice span, passage *p);

/* Appends the text, with one space for each run of white space and control characters. */
bool append_on_one_line(task *t, buffer *out, slice text);
