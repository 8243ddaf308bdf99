/* The cells of a sheet that are merged over several rows. A sheet lists them after all its rows, so
 * finding them takes a pass of its own. */
#pragma once

#include "base/sort.h"
#include "read/source/stream.h"

/* All zeros has not been read. */
typedef struct merged_cells {
    keyed_array
        ranges; /* the key is the top left cell, by column and then row; the value, the last row */
    bool is_read;
} merged_cells;

bool merged_cells_read(task *t, merged_cells *m, const stream *file, slice sheet_path);

/* Whether a merged cell that starts in this column covers both rows. */
bool are_merged(const merged_cells *m, uint32_t column, uint32_t upper_row, uint32_t lower_row);
