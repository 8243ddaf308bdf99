#include "corpus/lnc_index.h"

#include "base/threads.h"
#include "features/weighting.h"

#include <math.h>

enum { CHUNK_TERMS = 1024 };

static bool sort_columns(void *context, task *t, item_range r)
{
    const lnc_index *index = context;
    keyed_array column = {0};
    for (size_t term = r.start; term < r.end; term++) {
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

typedef struct index_maker {
    lnc_index *index;
    ARRAY(weighted_term) * weighted; /* scratch, by run */
} index_maker;

static bool place_row(void *context, task *t, size_t run, size_t row, sparse_vector x,
                      uint32_t *ranks)
{
    const index_maker *maker = context;
    if (!array_reserve(t, &maker->weighted[run], x.count + 1))
        return false;
    weighted_term *lnc = maker->weighted[run].items;
    for (size_t i = 0; i < x.count; i++)
        lnc[i] = (weighted_term){x.entries[i].term, x.entries[i].value};
    weigh((weighting){'l', 'n', 'c'}, NULL, lnc, x.count);
    for (size_t i = 0; i < x.count; i++) {
        size_t at = maker->index->starts[lnc[i].term] + ranks[lnc[i].term]++;
        maker->index->rows[at] = (uint32_t)row;
        maker->index->weights[at] = round_to_40_bits(lnc[i].weight);
    }
    return true;
}

bool lnc_index_make(task *t, const matrix *m, lnc_index *index)
{
    size_t terms = index->terms = strings_count(&m->terms);
    chosen_rows all = {m, NULL};
    index_maker maker = {.index = index};
    transposer tp;
    if (!transposer_begin(t, source_of_rows(&all), &tp) || !NEW(t, index->starts, terms + 1))
        return false;
    for (size_t term = 0; term < terms; term++)
        index->starts[term + 1] = index->starts[term] + tp.totals[term];
    if (!NEW(t, index->rows, index->starts[terms]) ||
        !NEW(t, index->weights, index->starts[terms]) || !NEW(t, maker.weighted, tp.runs) ||
        !transpose(t, &tp, place_row, &maker))
        return false;
    for (size_t run = 0; run < tp.runs; run++)
        array_release(&maker.weighted[run]);
    release(maker.weighted);
    return parallel_ranges(t, NULL, terms, CHUNK_TERMS, sort_columns, index);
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
    /* An entry is overwritten unless it is kept, since a branch could not be predicted. */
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
