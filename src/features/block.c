#include "features/block.h"

size_t feature_count(const block_array *blocks)
{
    const feature_block *last = &blocks->items[blocks->count - 1];
    return last->first + strings_count(&last->terms.list);
}

slice feature_term(const block_array *blocks, size_t feature_id)
{
    const feature_block *b = &blocks->items[blocks->count - 1];
    while (b->first > feature_id)
        b--;
    return strings_at(&b->terms.list, feature_id - b->first);
}

bool count_terms(task *t, const analyzer *a, id_array *scratch, entry_array *out)
{
    size_t words = strings_count(&a->vocabulary.terms);
    if (!array_extend(t, scratch, words) ||
        !array_reserve(t, out, out->count + MIN(a->terms.count, words) + 1))
        return false;
    uint32_t *tokens = scratch->items; /* by term; all zeros between calls */
    matrix_entry *entries = out->items + out->count;
    const uint32_t *ids = a->terms.items;
    const feature *values = a->values;
    size_t count = 0;
    for (size_t i = 0, end = a->terms.count; i < end; i++) {
        __builtin_prefetch(&tokens[ids[MIN(i + 48, end - 1)]]);
        entries[count].term = ids[i];
        count += !tokens[ids[i]]++;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t term = entries[i].term;
        entries[i].value = values ? (float)values[i].value : (float)tokens[term];
        tokens[term] = 0;
    }
    out->count += count;
    return true;
}

bool append_block(task *t, const feature_block *b, const uint32_t *id_of, sparse_vector counts,
                  weighted_vector *out)
{
    if (!array_reserve(t, &out->scratch, counts.count + 1) ||
        !array_reserve(t, &out->entries, out->entries.count + counts.count + 1))
        return false;
    weighted_term *weighted = out->scratch.items;
    size_t count = 0;
    for (size_t i = 0; i < counts.count; i++) {
        weighted[count] = (weighted_term){id_of[counts.entries[i].term], counts.entries[i].value};
        count += weighted[count].term != NO_ID;
    }
    weigh(b->weighting, b->factors, weighted, count);
    matrix_entry *entries = out->entries.items + out->entries.count;
    uint32_t first = b->first;
    for (size_t i = 0; i < count; i++)
        entries[i] = (matrix_entry){first + weighted[i].term, (float)weighted[i].weight};
    out->entries.count += count;
    return true;
}
