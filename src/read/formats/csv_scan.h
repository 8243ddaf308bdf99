/* The syntax of CSV and TSV. A quote opens a field only at its start, spaces aside; elsewhere it is
 * an ordinary character, as in 5" disk. */
#pragma once

#include "read/columns.h"
#include "simd/kernels.h"

typedef struct csv_dialect {
    char delimiter, quote; /* NUL: no quoting */
} csv_dialect;

typedef enum csv_fault { CSV_FINE, CSV_OPEN_QUOTE, CSV_TEXT_AFTER_QUOTE } csv_fault;

typedef struct csv_row {
    cell *cells;
    size_t room;
    size_t count;     /* may be more than `room` */
    size_t filled_to; /* the number of the last field that is not blank */
    csv_fault fault;
    const char *fault_at; /* the opening quote. A faulty row ends with that line. */
} csv_row;

/* Takes one row off `rest`, which is not empty. */
void csv_next_row(csv_dialect dialect, const kernels *k, slice *rest, csv_row *row);

/* The same, past any blank rows; false if there is none. For the few rows that are examined. */
bool csv_next_filled_row(csv_dialect dialect, slice *rest, csv_row *row);

/* Agrees with csv_next_row on where rows end, but looks only at the quotes. */
size_t csv_whole_rows_size(csv_dialect dialect, slice text);

/* Undoubles the quotes of a cell, into `out`, which has room for it. */
void csv_unescape(char quote, cell *c, char *out);
