#include "corpus/sparse_rows.h"

#include "base/threads.h"

enum { CHUNK_ROWS = 256 };

typedef struct row_filler {
    const matrix *matrix;
    const double *idf;
    weighting weighting;
    uint32_t *column_of; /* by the matrix's term; NO_ID for one that is left out */
    sparse_rows *rows;
} row_filler;

bool weigh_row(task *t, const matrix_row *row, const uint32_t *column_of, weighting w,
               const double *idf, weighted_row *out)
{
    keyed_array *order = &out->order;
    if (!array_reserve(t, order, (size_t)row->entry_count + 1) ||
        !array_reserve(t, &out->terms, (size_t)row->entry_count + 1))
        return false;
    order->count = 0;
    for (size_t i = 0; i < row->entry_count; i++) {
        order->items[order->count] = (keyed){column_of[row->entries[i].term], i};
        order->count += order->items[order->count].key != NO_ID;
    }
    if (!keyed_array_sort(t, order))
        return false;
    out->terms.count = order->count;
    for (size_t i = 0; i < order->count; i++)
        out->terms.items[i] = (weighted_term){(uint32_t)order->items[i].key,
                                              row->entries[order->items[i].value].value};
    weigh(w, idf, out->terms.items, out->terms.count);
    return true;
}

static bool fill_chunk(void *context, task *t, size_t worker, size_t chunk)
{
    (void)worker;
    const row_filler *f = context;
    weighted_row row = {0};
    for (size_t r = chunk * CHUNK_ROWS; r < MIN((chunk + 1) * CHUNK_ROWS, f->rows->count); r++) {
        if (!weigh_row(t, &f->matrix->rows.items[r], f->column_of, f->weighting, f->idf, &row))
            return false;
        for (size_t i = 0; i < row.terms.count; i++) {
            f->rows->columns[f->rows->starts[r] + i] = row.terms.items[i].term;
            f->rows->values[f->rows->starts[r] + i] = row.terms.items[i].weight;
        }
    }
    array_release(&row.order);
    array_release(&row.terms);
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
        !parallel_for(t, "weighting", (rows->count + CHUNK_ROWS - 1) / CHUNK_ROWS, fill_chunk, &f))
        return false;
    if (w.rarity == 't')
        drop_zeros(rows);
    return true;
}
