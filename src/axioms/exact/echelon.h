/* A matrix of fractions, kept in reduced row echelon form while rows are added. */
#pragma once

#include "axioms/exact/rational.h"

/* echelon_clear is due after echelon_init, even if that fails, and accepts a zeroed struct. */
typedef struct echelon {
    size_t columns, rank;
    mpq_t *cells;    /* a square: row r has its leading 1 in column r, or is all zeros */
    mpq_t *incoming; /* the caller fills this row, and then calls echelon_add */
} echelon;

bool echelon_init(task *t, echelon *e, size_t columns);
void echelon_clear(echelon *e);
bool echelon_add(task *t, echelon *e);

static inline mpq_t *echelon_row(const echelon *e, size_t column)
{
    return e->cells + column * e->columns;
}

/* Whether some row has its leading 1 in the column. */
static inline bool echelon_leads(const echelon *e, size_t column)
{
    return mpq_sgn(echelon_row(e, column)[column]) != 0;
}
