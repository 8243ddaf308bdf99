#include "report/explorer/explored_terms.h"

#include "table/class_order.h"

#include <math.h>
#include <stdlib.h>

/* A cell is a term's count in a class. The rows' terms are taken whatever their cells come to. */
enum { MOST_EXPLORED_TERMS = 3000, MOST_EXPLORED_CLASSES = 1000, MOST_FURTHER_CELLS = 200000 };

static bool take_classes(task *t, const pick_array *rows, explored_terms *e)
{
    const counts *c = e->counts;
    size_t all = strings_count(&c->class_names);
    keyed_array order = {0};
    if (!NEW(t, e->class_place, all) || !array_reserve(t, &order, all))
        return false;
    for (size_t id = 0; id < all; id++) {
        e->class_place[id] = NO_ID;
        if (!array_push(t, &order, (keyed){~c->classes[id].documents, id}))
            return false;
    }
    for (size_t i = 0; i < rows->count; i++)
        order.items[rows->items[i].class].key = 0;
    if (!keyed_array_sort(t, &order))
        return false;
    order.count = MIN(all, MOST_EXPLORED_CLASSES);
    for (size_t i = 0; i < order.count; i++)
        order.items[i].key = order.items[i].value;
    if (!keyed_array_sort(t, &order) || !sort_classes(t, &c->class_names, order.items, order.count))
        return false;
    for (uint32_t i = 0; i < order.count; i++) {
        uint32_t id = (uint32_t)order.items[i].value;
        const class_counts *class = &c->classes[id];
        uint64_t size = e->unit == UNIT_TOKENS ? total_class_tokens(class) : class->documents;
        e->class_place[id] = i;
        if (!array_push(t, &e->classes, (explored_class){.id = id, .size = size}))
            return false;
    }
    array_release(&order);
    return true;
}

/* Between a count, which would favour the large classes, and a rate, which would the tiny ones. */
static float prominence(uint64_t frequency, uint64_t size)
{
    return (float)((double)frequency / sqrt((double)size));
}

/* Orders the terms by their greatest prominence, in a class or in the whole corpus. */
static bool rank_terms(task *t, const explored_terms *e, df_range admitted, uint32_t *cells,
                       keyed_array *order)
{
    const counts *c = e->counts;
    float *greatest;
    if (!NEW(t, greatest, strings_count(&c->terms)))
        return false;
    for (size_t i = 0; i < e->classes.count; i++) {
        const class_counts *class = &c->classes[e->classes.items[i].id];
        for (size_t j = 0; j < class->terms.count; j++) {
            term_count n = class->terms.items[j];
            float here = prominence(frequency_in_class(n, e->unit), e->classes.items[i].size);
            if (frequency_in_class(n, e->unit) > 1)
                greatest[n.term] = fmaxf(greatest[n.term], here);
            cells[n.term]++;
        }
    }
    for (uint32_t term = 0; term < strings_count(&c->terms); term++) {
        float overall = prominence(frequency_in_corpus(c, e->unit, term), e->size);
        if (is_in_range(admitted, c->term_documents[term]) &&
            !array_push(t, order, (keyed){key_of_real(-fmaxf(greatest[term], overall)), term}))
            return false;
    }
    release(greatest);
    return keyed_array_sort(t, order);
}

static bool take_term(task *t, explored_terms *e, uint32_t term)
{
    if (e->term_place[term] != NO_ID)
        return true;
    e->term_place[term] = (uint32_t)e->terms.count;
    return array_push(t, &e->terms, term);
}

static bool take_terms(task *t, const pick_array *rows, df_range admitted, explored_terms *e)
{
    size_t all = strings_count(&e->counts->terms);
    uint32_t *cells;
    keyed_array order = {0};
    if (!NEW(t, e->term_place, all) || !NEW(t, cells, all) ||
        !rank_terms(t, e, admitted, cells, &order))
        return false;
    memset(e->term_place, 0xFF, all * sizeof *e->term_place); /* NO_ID */
    for (size_t i = 0; i < rows->count; i++)
        if (!take_term(t, e, rows->items[i].term))
            return false;
    for (size_t i = 0, further = 0;
         i < order.count && e->terms.count < MOST_EXPLORED_TERMS && further < MOST_FURTHER_CELLS;
         i++) {
        uint32_t term = (uint32_t)order.items[i].value;
        further += e->term_place[term] == NO_ID ? cells[term] : 0;
        if (!take_term(t, e, term))
            return false;
    }
    release(cells);
    array_release(&order);
    return true;
}

static int compare_cells(const void *a, const void *b)
{
    uint32_t p = ((const term_count *)a)->term;
    uint32_t q = ((const term_count *)b)->term;
    return (p > q) - (p < q);
}

static bool take_cells(task *t, const explored_terms *e, explored_class *into)
{
    const class_counts *class = &e->counts->classes[into->id];
    for (size_t i = 0; i < class->terms.count; i++) {
        term_count cell = class->terms.items[i];
        cell.term = e->term_place[cell.term];
        if (cell.term != NO_ID && !array_push(t, &into->cells, cell))
            return false;
    }
    if (into->cells.count)
        qsort(into->cells.items, into->cells.count, sizeof(term_count), compare_cells);
    return true;
}

bool explore_terms(task *t, const counts *c, const selection_request *request,
                   const pick_array *rows, explored_terms *e)
{
    *e = (explored_terms){.counts = c, .unit = request->method.unit};
    for (size_t term = 0; term < strings_count(&c->terms); term++)
        e->size += c->term_tokens[term];
    e->size = e->unit == UNIT_TOKENS ? e->size : c->documents;
    if (!take_classes(t, rows, e) || !take_terms(t, rows, admitted_range(&request->settings, c), e))
        return false;
    for (size_t i = 0; i < e->classes.count; i++)
        if (!take_cells(t, e, &e->classes.items[i]))
            return false;
    return counts_display(t, c, &e->terms, &e->displays);
}
