/* Recognises files that termsift does not read, and says what to do with them. */
#pragma once

#include "base/bytes.h"

/* Fails with advice for a spreadsheet or Parquet file. With --format, a spreadsheet's extension
 * alone is not enough to refuse it. */
bool refuse_foreign_file(task *t, const char *name, slice head, bool has_format);

/* Fails with advice if a member's path shows that the zip file is an office file. */
bool refuse_office_member(task *t, const char *archive, slice path);

/* Whether a file is a PDF, an office file or an archive, whose bytes would pass for words. */
bool is_binary_document(slice contents);
