#include "corpus/lnc_index.h"

#include "base/threads.h"
#include "features/weighting.h"

#include <math.h>

enum { CHUNK_TERMS = 1024 };

static bool sort_columns(void *context, task *t, size_t worker, size_t item)
{
    (void)worker;
    const lnc_index *index = context;
    keyed_array scratch = {0};
    for (size_t term = item * CHUNK_TERMS; term < MIN((item + 1) * CHUNK_TERMS, index->terms);
         term++) {
        size_t count = index->starts[term + 1] - index->starts[term];
        if (!array_reserve(t, &scratch, count))
            return false;
        sort_keyed(index->entries + index->starts[term], scratch.items, count);
    }
    array_release(&scratch);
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
    if (!NEW(t, index->entries, index->starts[terms + 1]))
        return false;
    for (size_t r = 0; r < m->rows.count; r++) {
        const matrix_row *row = &m->rows.items[r];
        for (size_t i = 0; i < row->entry_count; i++)
            weights[i] = (weighted_term){row->entries[i].term, row->entries[i].value};
        weigh((weighting){'l', 'n', 'c'}, NULL, weights, row->entry_count);
        for (size_t i = 0; i < row->entry_count; i++)
            index->entries[index->starts[weights[i].term + 1]++] =
                (keyed){key_of_real(round_to_40_bits(weights[i].weight)), r};
    }
    release(weights);
    return parallel_for(t, NULL, (terms + CHUNK_TERMS - 1) / CHUNK_TERMS, sort_columns, index);
}
