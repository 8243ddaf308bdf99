#include "select/methods/forward_columns.h"

#include "base/threads.h"
#include "features/weighting.h"

#include <math.h>

enum { TERMS_AN_ITEM = 4096 };

/* The state of one matrix term while the columns are built. */
typedef struct term_state {
    float idf;
    column_entry *entries; /* of its column, or NULL */
} term_state;

typedef struct column_maker {
    forward_columns *columns;
    transposer transposer;
    term_state *states;
    ARRAY(weighted_term) * weighted; /* by run */
    double *squares;                 /* by document: the sum for its unscaled weights */
    float scale;
    _Atomic bool has_negatives;
} column_maker;

static bool find_idf(void *context, task *t, item_range r)
{
    (void)t;
    const column_maker *m = context;
    const uint32_t *documents = m->transposer.totals;
    /* The floor of 1 keeps a weight for a feature of vector input that is hardly ever 0. */
    for (size_t term = r.start; term < r.end; term++)
        if (documents[term])
            m->states[term].idf =
                (float)fmax(log((double)m->columns->documents / documents[term]), 1);
    return true;
}

static bool allocate_columns(task *t, const id_array *terms, const column_maker *m)
{
    const uint32_t *documents = m->transposer.totals;
    column_entry *next;
    size_t total = 0;
    for (size_t i = 0; i < terms->count; i++)
        total += documents[terms->items[i]];
    if (!NEW(t, m->columns->items, terms->count) || !NEW(t, next, total))
        return false;
    for (size_t i = 0; i < terms->count; i++) {
        m->columns->items[i] = (column){.entries = next, .count = documents[terms->items[i]]};
        m->states[terms->items[i]].entries = next;
        next += documents[terms->items[i]];
    }
    return true;
}

static bool place_document(void *context, task *t, size_t run, size_t index, sparse_vector x,
                           uint32_t *ranks)
{
    const column_maker *m = context;
    if (!array_reserve(t, &m->weighted[run], x.count + 1))
        return false;
    weighted_term *lnc = m->weighted[run].items;
    for (size_t i = 0; i < x.count; i++) {
        lnc[i] = (weighted_term){x.entries[i].term, x.entries[i].value};
        __builtin_prefetch(&m->states[lnc[i].term]);
        __builtin_prefetch(&ranks[lnc[i].term]);
    }
    weigh((weighting){'l', 'n', 'c'}, NULL, lnc, x.count);
    double squares = 0;
    for (size_t i = 0; i < x.count; i++) {
        term_state state = m->states[lnc[i].term];
        double weight = lnc[i].weight * state.idf;
        squares += weight * weight;
        if (state.entries)
            state.entries[ranks[lnc[i].term]++] = (column_entry){(uint32_t)index, (float)weight};
    }
    m->squares[index] = squares;
    return true;
}

/* Writes the unscaled weights. Their mean square is taken over all terms, so that no weight depends
 * on which terms are candidates. */
static bool fill_columns(task *t, column_maker *m)
{
    uint64_t count = 0;
    for (size_t term = 0; term < m->transposer.source.terms; term++)
        count += m->transposer.totals[term];
    if (!NEW(t, m->weighted, m->transposer.runs) || !NEW(t, m->squares, m->columns->documents) ||
        !transpose(t, &m->transposer, place_document, m))
        return false;
    double squares = 0;
    for (size_t i = 0; i < m->columns->documents; i++)
        squares += m->squares[i];
    m->scale = squares > 0 ? (float)(1 / sqrt(squares / (double)count)) : 1;
    for (size_t run = 0; run < m->transposer.runs; run++)
        array_release(&m->weighted[run]);
    release(m->weighted);
    release(m->squares);
    return true;
}

/* Returns whether a weight is negative. */
static bool scale_column(column *scaled, float scale)
{
    bool has_negatives = false;
    double sizes = 0;
    double squares = 0;
    for (column_entry *e = scaled->entries; e < scaled->entries + scaled->count; e++) {
        e->weight *= scale;
        sizes += fabsf(e->weight);
        squares += (double)e->weight * e->weight;
        scaled->largest = MAX(scaled->largest, fabsf(e->weight));
        has_negatives |= e->weight < 0;
    }
    scaled->typical = sizes > 0 ? (float)(squares / sizes) : 0;
    return has_negatives;
}

static bool scale_columns(void *context, task *t, item_range r)
{
    (void)t;
    column_maker *m = context;
    for (size_t i = r.start; i < r.end; i++)
        if (scale_column(&m->columns->items[i], m->scale))
            m->has_negatives = true;
    return true;
}

bool forward_columns_make(task *t, const matrix *m, const id_array *rows, const id_array *terms,
                          forward_columns *c)
{
    *c = (forward_columns){.documents = rows->count, .count = terms->count};
    const chosen_rows documents = {m, rows};
    vector_source source = source_of_rows(&documents);
    column_maker maker = {.columns = c};
    if (!NEW(t, maker.states, source.terms) || !transposer_begin(t, source, &maker.transposer) ||
        !parallel_ranges(t, NULL, source.terms, TERMS_AN_ITEM, find_idf, &maker) ||
        !allocate_columns(t, terms, &maker) || !fill_columns(t, &maker) ||
        !parallel_ranges(t, NULL, c->count, TERMS_AN_ITEM, scale_columns, &maker))
        return false;
    c->has_negatives = maker.has_negatives;
    release(maker.states);
    return true;
}
