#include "folds/stratified.h"

#include "base/progress.h"
#include "base/random.h"
#include "base/threads.h"
#include "base/wording.h"

#include <math.h>

/* Orders rows that differ only in these. It is 0 for a row without them. */
static uint64_t seed_of(const document_attributes *a)
{
    if (!a->group && isnan(a->time) && a->weight == 1)
        return 0;
    uint64_t keys[] = {a->group, isnan(a->time) ? 0 : key_of_real(a->time), key_of_real(a->weight)};
    return hash_bytes((slice){(const char *)keys, sizeof keys}, 0);
}

typedef struct row_hashing {
    const matrix *matrix;
    keyed *hashes;
} row_hashing;

static bool hash_rows(void *context, task *t, item_range range)
{
    (void)t;
    const row_hashing *h = context;
    for (size_t r = range.start; r < range.end; r++) {
        const matrix_row *row = &h->matrix->rows.items[r];
        uint64_t hash =
            hash_bytes((slice){(const char *)row->classes, row->class_count * sizeof *row->classes},
                       seed_of(&row->attributes));
        h->hashes[r] = (keyed){hash_bytes(bytes_of_row(row), hash), r};
    }
    return true;
}

/* Rows with the same words may differ in their pieces, or in the fields that the words are in. */
static void order_by_texts(const matrix *m, keyed *ties, keyed *scratch, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const row_text *text = m->rows.items[ties[i].value].text;
        for (size_t field = 0; text && field < text->field_count; field++)
            ties[i].key = hash_bytes(text->fields[field], ties[i].key);
    }
    sort_keyed(ties, scratch, count);
}

bool canonical_order(task *t, const matrix *m, id_array *order)
{
    enum { ROWS_AN_ITEM = 1024 };
    keyed *hashes;
    if (!NEW(t, hashes, 2 * m->rows.count) || !array_reserve(t, order, m->rows.count) ||
        !parallel_ranges(t, NULL, m->rows.count, ROWS_AN_ITEM, hash_rows,
                         &(row_hashing){m, hashes}))
        return false;
    sort_keyed(hashes, hashes + m->rows.count, m->rows.count);
    for (size_t start = 0, end = 0; start < m->rows.count; start = end) {
        while (end < m->rows.count && hashes[end].key == hashes[start].key)
            end++;
        if (end - start > 1 && m->text_pool)
            order_by_texts(m, hashes + start, hashes + m->rows.count, end - start);
    }
    for (order->count = 0; order->count < m->rows.count; order->count++)
        order->items[order->count] = (uint32_t)hashes[order->count].value;
    release(hashes);
    return true;
}

/* A class that is all copies of one document counts as that one. */
static bool discount_copies(task *t, const bonds *b, uint32_t *sizes)
{
    const matrix *m = b->matrix;
    uint32_t *only; /* by class: its original + 1, or NO_ID if it has several */
    if (!NEW(t, only, strings_count(&m->class_names)))
        return false;
    for (size_t r = 0; r < m->rows.count; r++)
        for (size_t i = 0; i < m->rows.items[r].class_count; i++) {
            uint32_t *own = &only[m->rows.items[r].classes[i]];
            *own = !*own || *own == b->original[r] + 1 ? b->original[r] + 1 : NO_ID;
        }
    size_t count = 0;
    size_t first = 0;
    bool has_others = false;
    for (size_t c = 0; c < strings_count(&m->class_names); c++) {
        has_others |= only[c] == NO_ID;
        if (only[c] != NO_ID && sizes[c] > 1) {
            first = count++ ? first : c;
            sizes[c] = 1;
        }
    }
    if (count && has_others)
        warn(t, "the held-out figures leave out %s with only copies of one document (first: '%s')",
             counted(count, "class").text, shown(strings_at(&m->class_names, first)).text);
    release(only);
    return true;
}

bool stratify_folds(task *t, const matrix *m, const bonds *b, const id_array *shuffled,
                    size_t folds, size_t least_class_size, uint32_t *fold_of)
{
    bool is_bound = b && has_bonds(b);
    keyed_array by_stratum = {0};
    uint32_t *sizes = count_class_sizes(t, m, strings_count(&m->class_names));
    if (!sizes || (is_bound && !b->has_times && !discount_copies(t, b, sizes)))
        return false;
    for (size_t place = 0; place < shuffled->count; place++) {
        uint32_t r = shuffled->items[place];
        const matrix_row *row = &m->rows.items[r];
        if (!keep_reporting(t, place))
            return false;
        uint64_t stratum = UINT64_MAX;
        for (size_t i = 0; i < row->class_count; i++)
            stratum = MIN(stratum, (uint64_t)sizes[row->classes[i]] << 32 | row->classes[i]);
        fold_of[r] = NO_ID;
        if ((is_bound || stratum >> 32 >= least_class_size) &&
            !array_push(t, &by_stratum, (keyed){stratum, r}))
            return false;
    }
    if (is_bound ? !deal_folds(t, b, &by_stratum, folds, false, fold_of)
                 : !keyed_array_sort(t, &by_stratum))
        return false;
    for (size_t i = 0; i < by_stratum.count; i++) {
        keyed row = by_stratum.items[i];
        if (!is_bound)
            fold_of[row.value] = (uint32_t)(i % folds);
        else if (!b->has_times && row.key >> 32 < least_class_size)
            fold_of[row.value] = NO_ID;
    }
    array_release(&by_stratum);
    release(sizes);
    return true;
}
