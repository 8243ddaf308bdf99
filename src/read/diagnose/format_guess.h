/* What a file's first bytes say of its format, and advice for files that termsift cannot read. */
#pragma once

#include "read/formats/format.h"

#define OLD_OFFICE_MAGIC "\xD0\xCF\x11\xE0"

/* For a text file whose name says nothing: it is fastText's format or lines. Where lines cannot be
 * meant, the error suggests a format. */
bool guess_format(task *t, source *s, slice head);

/* Fails with advice for a spreadsheet or another binary table. With --format, a spreadsheet's name
 * alone is no reason. */
bool refuse_foreign_file(task *t, const char *name, slice head, bool has_format);
bool refuse_spreadsheet(task *t, const char *name);
