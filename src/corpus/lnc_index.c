#include "corpus/lnc_index.h"

#include "base/threads.h"
#include "features/weighting.h"

#include <math.h>

enum { TERMS_AN_ITEM = 1024 };

typedef struct column_sorter {
    lnc_index *index;
    size_t terms;
} column_sorter;

static bool sort_columns(void *context, task *t, size_t worker, size_t item)
{
    (void)worker;
    const column_sorter *s = context;
    keyed_array spare = {0};
    for (size_t term = item * TERMS_AN_ITEM; term < MIN((item + 1) * TERMS_AN_ITEM, s->terms);
         term++) {
        size_t count = s->index->starts[term + 1] - s->index->starts[term];
        if (!array_reserve(t, &spare, count))
            return false;
        sort_keyed(s->index->entries + s->index->starts[term], spare.items, count);
    }
    array_release(&spare);
    return true;
}

/* Weights that are equal but were reached by different roundings must tie in ranks. */
static double to_40_places(double weight)
{
    return rint(weight * 0x1p40) * 0x1p-40;
}

bool lnc_index_make(task *t, const matrix *m, lnc_index *index)
{
    size_t terms = strings_count(&m->terms);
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
                (keyed){key_of_real(to_40_places(weights[i].weight)), r};
    }
    release(weights);
    return parallel_for(t, NULL, (terms + TERMS_AN_ITEM - 1) / TERMS_AN_ITEM, sort_columns,
                        &(column_sorter){index, terms});
}
