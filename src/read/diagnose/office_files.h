/* Tells an xlsx workbook from an archive, and from the office files that termsift does not read. */
#pragma once

#include "read/formats/format.h"

/* Looks into a zip file if its name, its first member or --format suggests an office file, and
 * fails with advice for any but a workbook. It may replace *s; the caller closes that. */
bool examine_zip(task *t, stream **s, const read_settings *settings, bool *is_workbook);

/* Fails with advice if a member's path shows that what is read as an archive is an office file. */
bool refuse_office_member(task *t, const char *archive, slice path);

/* Microsoft's container of .xls and .doc files, and of any office file with a password. */
bool is_compound_file(slice head);
bool has_workbook_extension(const char *name);

/* These always fail, and say what the file is. The first may replace *s, as above. */
bool refuse_compound_file(task *t, stream **s);
bool refuse_false_workbook(task *t, source *s, slice head);
