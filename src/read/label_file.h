/* --labels: a file with a line for each record of the input. */
#pragma once

#include "read/columns.h"

typedef struct label_file {
    const char *name;
    string_list labels, ids; /* the latter only if the header has one */
    bool has_header;
    size_t filled_to; /* the number of the last label that is not blank */
    column_plan plan; /* of a table whose one column has the labels */
} label_file;

bool label_file_read(task *t, const read_settings *settings, label_file *file);

/* Gives the parser's record the classes of its line. `is_good` is as for add_row_labels. */
bool add_line_labels(parser *p, bool is_blank, bool *is_good);

/* Fails unless there was a line for each record. Blank lines at the end of either do not count;
 * `has_further_text` tells whether any text came after the last line. */
bool label_file_check(task *t, const label_file *file, uint64_t records, bool has_further_text);
