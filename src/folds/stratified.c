#include "folds/stratified.h"

#include "base/random.h"

bool canonical_order(task *t, const matrix *m, id_array *order)
{
    keyed *hashes;
    if (!NEW(t, hashes, 2 * m->rows.count) || !array_reserve(t, order, m->rows.count))
        return false;
    for (size_t r = 0; r < m->rows.count; r++) {
        const matrix_row *row = &m->rows.items[r];
        uint64_t hash = hash_bytes(
            (slice){(const char *)row->classes, row->class_count * sizeof *row->classes}, 0);
        hashes[r] = (keyed){
            hash_bytes((slice){(const char *)row->entries, row->entry_count * sizeof *row->entries},
                       hash),
            r};
    }
    sort_keyed(hashes, hashes + m->rows.count, m->rows.count);
    for (order->count = 0; order->count < m->rows.count; order->count++)
        order->items[order->count] = (uint32_t)hashes[order->count].value;
    release(hashes);
    return true;
}

bool stratify_folds(task *t, const matrix *m, const id_array *shuffled, size_t folds,
                    size_t least_class_size, uint32_t *fold_of)
{
    keyed_array by_stratum = {0};
    uint32_t *sizes = count_class_sizes(t, m, strings_count(&m->class_names));
    if (!sizes)
        return false;
    for (size_t place = 0; place < shuffled->count; place++) {
        uint32_t r = shuffled->items[place];
        const matrix_row *row = &m->rows.items[r];
        uint64_t stratum = UINT64_MAX;
        for (size_t i = 0; i < row->class_count; i++)
            stratum = MIN(stratum, (uint64_t)sizes[row->classes[i]] << 32 | row->classes[i]);
        fold_of[r] = NO_ID;
        if (stratum >> 32 >= least_class_size && !array_push(t, &by_stratum, (keyed){stratum, r}))
            return false;
    }
    if (!keyed_array_sort(t, &by_stratum))
        return false;
    for (size_t i = 0; i < by_stratum.count; i++)
        fold_of[by_stratum.items[i].value] = (uint32_t)(i % folds);
    array_release(&by_stratum);
    release(sizes);
    return true;
}
