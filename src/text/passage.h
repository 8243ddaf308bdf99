/* A few words of a text, to show. */
#pragma once

#include "base/bytes.h"

typedef struct passage {
    buffer text; /* on one line; empty if none was found */
    size_t mark_start, mark_end;
    uint64_t lot; /* of all the documents that would do, the one with the lowest is shown */
} passage;

/* `span`, a part of `text`, with some words on each side. */
bool cut_passage(task *t, slice text, slice span, passage *p);

/* Each run of white space and control characters becomes one space. */
bool append_on_one_line(task *t, buffer *out, slice text);
