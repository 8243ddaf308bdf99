/* Reads the rows of one sheet in order. Their values stay as they are written, so that any thread
 * may spell them later. */
#pragma once

#include "read/columns.h"
#include "read/formats/xlsx/merged_cells.h"
#include "read/formats/xlsx/workbook.h"
#include "read/formats/xlsx/xml.h"

typedef enum cell_type {
    CELL_TEXT,
    CELL_NUMBER,
    CELL_BOOLEAN,
    CELL_DATE,
    CELL_UNCALCULATED
} cell_type;

/* Cells that are empty, or show an error such as #N/A, are left out. */
typedef struct sheet_cell {
    const char *shared;   /* a shared string; or NULL */
    uint32_t start, size; /* unless it is shared, in the row's text */
    uint16_t column;
    uint8_t type, style; /* a cell_type and a number_style */
    bool is_formula;
} sheet_cell;

typedef struct sheet_row {
    uint32_t number;
    ARRAY(sheet_cell) cells; /* by rising column */
    buffer text;
} sheet_row;

static inline slice written_value(const sheet_cell *c, const char *row_text)
{
    return (slice){c->shared ? c->shared : row_text + c->start, c->size};
}

typedef struct sheet {
    const workbook *book;
    slice path;
    const column_plan *plan; /* once it is set, merged cells are filled only in columns it uses */
    xml xml;
    sheet_row row, above;
    merged_cells merged;

    /* The cell that is being read. */
    sheet_cell cell;
    uint32_t next_column, last_number;
    bool is_numbered, is_filled, is_shared, is_error, has_value;
} sheet;

/* `s` starts as zeros. sheet_close must follow, even after a failure, and leaves it as zeros. */
bool sheet_open(task *t, sheet *s, const workbook *book, size_t index);
void sheet_close(sheet *s);

/* Gives the next row that is not blank, or NULL. A cell that is merged over several such rows has
 * its value in each. The row lasts until the next call. */
bool sheet_next_row(task *t, sheet *s, const sheet_row **row);
