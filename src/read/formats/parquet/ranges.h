/* Cuts a Parquet file into ranges of rows, each with the pages that hold them. The cuts follow the
 * pages of the largest column, so that threads seldom wait for one another to unpack a page. */
#pragma once

#include "read/formats/parquet/page.h"

typedef ARRAY(page *) page_list;

typedef struct row_range {
    uint64_t first, count; /* the rows, from 0 */
    size_t leaf_count;
    page_list pages[]; /* for each leaf that is read */
} row_range;

/* How far a leaf's chunk of the current row group has been read. */
typedef struct chunk_cursor {
    page next; /* what the next page will have in common with the others; see page_read */
    page_span span;
    page *latest;
    uint64_t entries_left, entries_in_all;
} chunk_cursor;

typedef struct range_cutter {
    const footer *footer;
    const stream *file;
    thrift_value groups_left;
    ARRAY(chunk_cursor) chunks;
    size_t largest;          /* among the chunks */
    uint64_t row, group_end; /* the first row of the next range, and of the next row group */
    uint64_t bytes_read;
    uint64_t allowance; /* reading fails once its pages would take more memory than this in all */
} range_cutter;

/* Starts at the file's first row. The leaves must outlive all ranges. */
bool cutter_start(task *t, range_cutter *c, const source *s, const stream *file, const footer *f,
                  const leaf_array *leaves);

/* Gives NULL after the last row. */
bool cutter_next(task *t, range_cutter *c, row_range **range);

void cutter_finish(range_cutter *c);

/* Takes a row_range, or NULL. */
void range_let_go(void *range);
