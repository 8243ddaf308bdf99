/* What the names and first bytes of files say about their format, and advice for input that is
 * probably not what the user meant. */
#pragma once

#include "read/source/layout.h"

/* Sets the format of a text file whose name does not tell it, to fasttext or lines. If lines cannot
 * be meant, it fails and suggests a format. */
bool guess_format(task *t, source *s, slice head);

/* Fails with advice for a spreadsheet or Parquet file. With --format, a spreadsheet's extension
 * alone is not enough to refuse it. */
bool refuse_foreign_file(task *t, const char *name, slice head, bool has_format);

/* Fails with advice if a member's path shows that the zip file is an office file. */
bool refuse_office_member(task *t, const char *archive, slice path);

/* Whether a file is a PDF, an office file or an archive, whose bytes would pass for words. */
bool is_binary_document(slice contents);

/* Warns of a class folder that recurs under several parents, as in train/ and test/, and
 * explains why a job has only one class. */
bool layout_check_classes(task *t, const layout *l, const char *container, bool is_only_path);
