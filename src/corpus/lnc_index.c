#include "corpus/lnc_index.h"

#include "base/threads.h"
#include "features/weighting.h"

#include <math.h>

enum { CHUNK_TERMS = 1024 };

static bool sort_columns(void *context, task *t, size_t worker, size_t item)
{
    (void)worker;
    const lnc_index *index = context;
    keyed_array column = {0};
    for (size_t term = item * CHUNK_TERMS; term < MIN((item + 1) * CHUNK_TERMS, index->terms);
         term++) {
        uint32_t *rows = index->rows + index->starts[term];
        double *weights = index->weights + index->starts[term];
        size_t count = index->starts[term + 1] - index->starts[term];
        if (!array_reserve(t, &column, 2 * count))
            return false;
        for (size_t i = 0; i < count; i++)
            column.items[i] = (keyed){key_of_real(weights[i]), rows[i]};
        sort_keyed(column.items, column.items + count, count);
        for (size_t i = 0; i < count; i++) {
            weights[i] = real_of_key(column.items[i].key);
            rows[i] = (uint32_t)column.items[i].value;
        }
    }
    array_release(&column);
    return true;
}

/* Weights that are equal but were reached by different roundings must tie in ranks. */
static double round_to_40_bits(double weight)
{
    return rint(weight * 0x1p40) * 0x1p-40;
}

bool lnc_index_make(task *t, const matrix *m, lnc_index *index)
{
    size_t terms = index->terms = strings_count(&m->terms);
    weighted_term *weights;
    if (!NEW(t, index->starts, terms + 2) || !NEW(t, weights, terms))
        return false;
    for (const matrix_row *row = m->rows.items; row < m->rows.items + m->rows.count; row++)
        for (size_t i = 0; i < row->entry_count; i++)
            index->starts[row->entries[i].term + 2]++;
    for (size_t term = 0; term < terms; term++)
        index->starts[term + 2] += index->starts[term + 1];
    if (!NEW(t, index->rows, index->starts[terms + 1]) ||
        !NEW(t, index->weights, index->starts[terms + 1]))
        return false;
    for (size_t r = 0; r < m->rows.count; r++) {
        const matrix_row *row = &m->rows.items[r];
        for (size_t i = 0; i < row->entry_count; i++)
            weights[i] = (weighted_term){row->entries[i].term, row->entries[i].value};
        weigh((weighting){'l', 'n', 'c'}, NULL, weights, row->entry_count);
        for (size_t i = 0; i < row->entry_count; i++) {
            size_t at = index->starts[weights[i].term + 1]++;
            index->rows[at] = (uint32_t)r;
            index->weights[at] = round_to_40_bits(weights[i].weight);
        }
    }
    release(weights);
    return parallel_for(t, NULL, (terms + CHUNK_TERMS - 1) / CHUNK_TERMS, sort_columns, index);
}

bool lnc_index_narrow(task *t, const matrix *m, const lnc_index *whole, const id_array *rows,
                      lnc_index *part)
{
    bool *is_kept;
    if (!NEW(t, is_kept, m->rows.count))
        return false;
    size_t entries = 0;
    for (size_t i = 0; i < rows->count; i++) {
        is_kept[rows->items[i]] = true;
        entries += m->rows.items[rows->items[i]].entry_count;
    }
    part->terms = whole->terms;
    if (!NEW(t, part->starts, whole->terms + 1) || !NEW(t, part->rows, entries + 1) ||
        !NEW(t, part->weights, entries + 1))
        return false;
    /* Every entry is written, and overwritten unless it is kept: a branch could not be predicted.
     */
    for (size_t term = 0, i = 0, count = 0; term < whole->terms; part->starts[++term] = count)
        for (size_t end = whole->starts[term + 1]; i < end; i++) {
            part->weights[count] = whole->weights[i];
            part->rows[count] = whole->rows[i];
            count += is_kept[whole->rows[i]];
        }
    release(is_kept);
    return true;
}

void lnc_index_release(lnc_index *index)
{
    release(index->starts);
    release(index->rows);
    release(index->weights);
    *index = (lnc_index){0};
}
