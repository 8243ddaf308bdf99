#include "corpus/sparse_rows.h"

#include "base/sort.h"
#include "base/threads.h"

enum { ROWS_A_PIECE = 256 };

typedef struct row_filler {
    const matrix *matrix;
    const double *idf;
    weighting weighting;
    uint32_t *column_of; /* by the matrix's term; NO_ID for one that is left out */
    sparse_rows *rows;
} row_filler;

static bool fill_piece(void *context, task *t, size_t worker, size_t piece)
{
    (void)worker;
    const row_filler *f = context;
    keyed_array order = {0};
    ARRAY(weighted_term) terms = {0};
    for (size_t r = piece * ROWS_A_PIECE; r < MIN((piece + 1) * ROWS_A_PIECE, f->rows->count);
         r++) {
        const matrix_row *row = &f->matrix->rows.items[r];
        if (!array_reserve(t, &order, (size_t)row->entry_count + 1) ||
            !array_reserve(t, &terms, (size_t)row->entry_count + 1))
            return false;
        order.count = 0;
        for (size_t i = 0; i < row->entry_count; i++) {
            order.items[order.count] = (keyed){f->column_of[row->entries[i].term], i};
            order.count += order.items[order.count].key != NO_ID;
        }
        if (!keyed_array_sort(t, &order))
            return false;
        for (size_t i = 0; i < order.count; i++)
            terms.items[i] = (weighted_term){(uint32_t)order.items[i].key,
                                             row->entries[order.items[i].value].value};
        weigh(f->weighting, f->idf, terms.items, order.count);
        for (size_t i = 0; i < order.count; i++) {
            f->rows->columns[f->rows->starts[r] + i] = terms.items[i].term;
            f->rows->values[f->rows->starts[r] + i] = terms.items[i].weight;
        }
    }
    array_release(&order);
    array_release(&terms);
    return true;
}

static void drop_zeros(sparse_rows *rows)
{
    uint64_t kept = 0;
    for (size_t r = 0, at = 0; r < rows->count; rows->starts[++r] = kept)
        for (; at < rows->starts[r + 1]; at++) {
            rows->columns[kept] = rows->columns[at];
            rows->values[kept] = rows->values[at];
            kept += rows->values[at] != 0;
        }
}

bool sparse_rows_make(task *t, const matrix *m, const string_set *terms, const double *idf,
                      weighting w, sparse_rows *rows)
{
    *rows = (sparse_rows){.count = m->rows.count};
    row_filler f = {m, idf, w, NULL, rows};
    if (!NEW(t, f.column_of, strings_count(&m->terms)) || !NEW(t, rows->starts, rows->count + 1))
        return false;
    for (size_t term = 0; term < strings_count(&m->terms); term++)
        f.column_of[term] = string_set_find(terms, strings_at(&m->terms, term));
    uint64_t total = 0;
    for (size_t r = 0; r < rows->count; rows->starts[++r] = total)
        for (size_t i = 0; i < m->rows.items[r].entry_count; i++)
            total += f.column_of[m->rows.items[r].entries[i].term] != NO_ID;
    if (!NEW(t, rows->columns, total) || !NEW(t, rows->values, total) ||
        !parallel_for(t, "weighting", (rows->count + ROWS_A_PIECE - 1) / ROWS_A_PIECE, fill_piece,
                      &f))
        return false;
    if (w.rarity == 't')
        drop_zeros(rows);
    return true;
}
