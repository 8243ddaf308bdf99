/* Recognises files that termsift does not read, and says what to do with them. */
#pragma once

#include "read/input.h"
#include "read/source/stream.h"

/* Fails with advice if a file that is no zip file is of such a kind. Nothing may have been read
 * from it. It may replace *s; the caller closes that, even after a failure. */
bool refuse_foreign_file(task *t, stream **s, const read_settings *settings);

/* What a file is, as in "a pickle", if its bytes would only pass for words; else NULL. */
const char *binary_document_kind(slice contents);
