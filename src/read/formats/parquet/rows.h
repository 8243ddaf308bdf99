/* Puts the rows of a range together from its pages, as cells. */
#pragma once

#include "read/formats/parquet/ranges.h"

typedef struct row_reader {
    task *task;
    const source *source;
    const row_range *range;
    uint64_t row; /* the number of the one in the cells, from 1 */
    cell *cells;  /* one for each column; those that the range has no leaf for are left alone */
    struct leaf_reader *leaves;
} row_reader;

/* Unpacks the range's pages. Call row_reader_finish even after a failure. */
bool row_reader_start(task *t, row_reader *r, const source *s, const row_range *range);

/* Call it once for each row of the range. The cells last until the next call. */
bool row_reader_next(row_reader *r);

void row_reader_finish(row_reader *r);
