/* The first rows of a CSV or TSV file, as a dialect reads them. */
#pragma once

#include "read/first_rows.h"
#include "read/formats/format.h"

enum { MOST_COLUMNS = 65536 };

typedef struct csv_sample {
    first_rows first; /* without blank rows; the caller releases them */
    size_t header;    /* its index; 0 under --no-header */
    size_t faults;    /* rows with a faulty quote */
} csv_sample;

/* `head` is the file's first lines, from its `first_line` on. A row over the limit of columns has
 * one cell more than that. */
bool csv_take_sample(task *t, const source *s, csv_dialect dialect, slice head, size_t most_rows,
                     csv_sample *sample);
