/* Decodes the character references of HTML and SGML: &amp; &#233; &#xE9; */
#pragma once

#include "base/bytes.h"

/* `text` starts with '&'. Returns the size of the reference there and sets `code`, or returns 0. */
size_t entity_at(slice text, int32_t *code);

/* Appends `text` with its references decoded. Unknown ones stay as they are. */
bool append_decoded(task *t, buffer *out, slice text);
