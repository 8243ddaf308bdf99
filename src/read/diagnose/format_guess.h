/* What the names and first bytes of files say about their format, and advice for input that is
 * probably not what the user meant. */
#pragma once

#include "read/source/layout.h"

/* Sets the format of a text file whose name does not tell it, to fasttext or lines. If lines cannot
 * be meant, it fails and suggests a format. */
bool guess_format(task *t, source *s, slice head);

/* Warns of Parquet or xlsx files that are passed over, or that may be out of date. */
void layout_check_tables(task *t, const layout *l, const char *container);

/* Warns of a class folder that recurs under several parents, as in train/ and test/, and
 * explains why a job has only one class. */
bool layout_check_classes(task *t, const layout *l, const char *container, bool is_only_path);
