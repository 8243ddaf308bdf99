/* The syntax of CSV and TSV. A quote opens a field only at its start, spaces aside; elsewhere it is
 * an ordinary character, as in 5" disk. */
#pragma once

#include "read/columns.h"
#include "simd/kernels.h"

/* What becomes of a field that opens with a quote and does not close with one. A TSV file need not
 * have quoting at all, so there it is plain text unless --quote says otherwise. */
typedef enum quoting {
    QUOTING_STRICT,   /* it is a fault */
    QUOTING_LENIENT,  /* it is plain text */
    QUOTING_IF_NEEDED /* so is one with a separator, or with neither a line break nor a quote */
} quoting;

typedef struct csv_dialect {
    char delimiter, quote; /* a NUL quote turns quoting off */

    /* Within quotes it escapes a quote or itself. Outside them, unless quoting is strict, it makes
     * t, n and r a tab and line breaks. NUL for none. */
    char escape;
    quoting quoting;
} csv_dialect;

typedef enum csv_fault { CSV_FINE, CSV_OPEN_QUOTE, CSV_TEXT_AFTER_QUOTE } csv_fault;

typedef struct csv_row {
    cell *cells;
    size_t capacity;
    size_t count;     /* of fields; those beyond the capacity are not stored */
    size_t filled_to; /* the number of the last field that is not blank */
    csv_fault fault;
    const char *fault_at; /* the opening quote. A faulty row ends with that line. */
} csv_row;

/* Takes one row off `rest`, which is not empty. */
void csv_next_row(csv_dialect dialect, const kernels *k, slice *rest, csv_row *row);

/* Like csv_next_row, but skips blank rows; false if none is left. It uses the scalar kernels. */
bool csv_next_filled_row(csv_dialect dialect, slice *rest, csv_row *row);

/* The size of the complete rows at the start of `text`. It looks only at quotes and line ends. */
size_t csv_whole_rows_size(csv_dialect dialect, slice text);

/* If the cell has escapes or doubled quotes, copies it without them to `out`, which is as large,
 * and points it there. */
void csv_unescape(csv_dialect dialect, cell *c, char *out);
