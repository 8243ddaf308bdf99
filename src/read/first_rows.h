/* A copy of a table's first rows. They show where its header is and how its labels are written,
 * and what to advise if its columns cannot be told. */
#pragma once

#include "read/columns.h"

typedef struct first_row {
    const cell *cells;
    size_t count;
    uint64_t place; /* its line in the file, or its row's number */
} first_row;

enum { MOST_FIRST_ROWS = 1000 };

/* All zeros has no rows. */
typedef struct first_rows {
    ARRAY(first_row) rows;
    size_t size;   /* in bytes */
    bool is_whole; /* the table has no further rows */
} first_rows;

/* Whether there are enough: 1,000 rows, or 1 MiB of them. */
bool first_rows_are_full(const first_rows *f);

/* Copies a row. A cell is cut after 4 KiB, or for a list after the last whole item within that. */
bool first_rows_add(task *t, first_rows *f, const cell *cells, size_t count, uint64_t place);
void first_rows_release(first_rows *f);

/* The most cells that any row has. */
size_t widest_row(const first_rows *f);

/* The rows from `start` on. It borrows them. */
static inline first_rows first_rows_from(const first_rows *f, size_t start)
{
    first_rows rest = {.is_whole = f->is_whole};
    rest.rows.count = f->rows.count - start;
    rest.rows.items = start ? f->rows.items + start : f->rows.items;
    return rest;
}

/* A cell that the row does not reach is missing. */
static inline cell cell_at(const first_row *row, size_t column)
{
    return column < row->count ? row->cells[column] : (cell){0};
}
