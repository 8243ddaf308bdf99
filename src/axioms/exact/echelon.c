#include "axioms/exact/echelon.h"

#include "axioms/exact/vectors.h"

bool echelon_init(task *t, echelon *e, size_t columns)
{
    *e = (echelon){.columns = columns, .cells = rationals_new(t, (columns + 1) * columns)};
    if (e->cells)
        e->incoming = echelon_row(e, columns);
    return e->cells != NULL;
}

void echelon_clear(echelon *e)
{
    rationals_free(e->cells, (e->columns + 1) * e->columns);
    *e = (echelon){0};
}

/* Subtracts the multiple of `pivot`, whose leading 1 is in `column`, that leaves a 0 there. */
static void eliminate(const echelon *e, mpq_t *row, mpq_t *pivot, size_t column)
{
    if (!mpq_sgn(row[column]))
        return;
    LOCAL_RATIONAL(product);
    for (size_t c = e->columns; c-- > column;)
        if (mpq_sgn(pivot[c])) {
            mpq_mul(product, row[column], pivot[c]);
            mpq_sub(row[c], row[c], product);
        }
}

bool echelon_add(task *t, echelon *e)
{
    size_t lead = e->columns;
    size_t limbs = 0;
    for (size_t c = 0; c < e->columns; c++) {
        if (echelon_leads(e, c))
            eliminate(e, e->incoming, echelon_row(e, c), c);
        if (mpq_sgn(e->incoming[c]) && lead == e->columns)
            lead = c;
        limbs += mpz_size(mpq_numref(e->incoming[c])) + mpz_size(mpq_denref(e->incoming[c]));
    }
    if (lead == e->columns)
        return true;
    if (!check_memory_for_gmp(t, 4 * sizeof(mp_limb_t) * limbs * ++e->rank))
        return false;
    mpq_t *row = echelon_row(e, lead);
    for (size_t c = lead; c < e->columns; c++)
        mpq_div(row[c], e->incoming[c], e->incoming[lead]);
    for (size_t r = 0; r < lead; r++)
        eliminate(e, echelon_row(e, r), row, lead);
    return true;
}
