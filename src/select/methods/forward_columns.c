#include "select/methods/forward_columns.h"

#include "features/weighting.h"

#include <math.h>

/* The state of one matrix term while the columns are built. */
typedef struct term_state {
    uint32_t documents;
    float idf;
    column_entry *next; /* where its column's next entry goes; NULL if it has no column */
} term_state;

static void find_idf(const matrix *m, const id_array *rows, term_state *states)
{
    for (size_t i = 0; i < rows->count; i++) {
        const matrix_row *row = &m->rows.items[rows->items[i]];
        for (size_t j = 0; j < row->entry_count; j++)
            states[row->entries[j].term].documents++;
    }
    /* The floor of 1 keeps a weight for a feature of vector input that is hardly ever 0. */
    for (size_t term = 0; term < strings_count(&m->terms); term++)
        if (states[term].documents)
            states[term].idf = (float)fmax(log((double)rows->count / states[term].documents), 1);
}

static bool allocate_columns(task *t, const id_array *terms, term_state *states, forward_columns *c)
{
    column_entry *next;
    size_t total = 0;
    for (size_t i = 0; i < terms->count; i++)
        total += states[terms->items[i]].documents;
    if (!NEW(t, c->items, terms->count) || !NEW(t, next, total))
        return false;
    for (size_t i = 0; i < terms->count; i++) {
        term_state *state = &states[terms->items[i]];
        c->items[i] = (column){.entries = next, .count = state->documents};
        state->next = next;
        next += state->documents;
    }
    return true;
}

/* Writes the unscaled weights. Their mean square is taken over all terms, so that no weight depends
 * on which terms are candidates. */
static bool fill_columns(task *t, const matrix *m, const id_array *rows, term_state *states,
                         double *mean_square)
{
    ARRAY(weighted_term) lnc = {0};
    double squares = 0;
    size_t count = 0;
    for (uint32_t i = 0; i < rows->count; i++) {
        const matrix_row *row = &m->rows.items[rows->items[i]];
        if (!array_reserve(t, &lnc, (size_t)row->entry_count + 1))
            return false;
        for (size_t j = 0; j < row->entry_count; j++)
            lnc.items[j] = (weighted_term){row->entries[j].term, row->entries[j].value};
        weigh((weighting){'l', 'n', 'c'}, NULL, lnc.items, row->entry_count);
        for (size_t j = 0; j < row->entry_count; j++) {
            term_state *state = &states[lnc.items[j].term];
            double weight = lnc.items[j].weight * state->idf;
            squares += weight * weight;
            if (state->next)
                *state->next++ = (column_entry){i, (float)weight};
        }
        count += row->entry_count;
    }
    array_release(&lnc);
    *mean_square = squares > 0 ? squares / (double)count : 1;
    return true;
}

static void scale_column(forward_columns *c, column *scaled, float scale)
{
    double sizes = 0;
    double squares = 0;
    for (column_entry *e = scaled->entries; e < scaled->entries + scaled->count; e++) {
        e->weight *= scale;
        sizes += fabsf(e->weight);
        squares += (double)e->weight * e->weight;
        scaled->largest = MAX(scaled->largest, fabsf(e->weight));
        c->has_negatives |= e->weight < 0;
    }
    scaled->typical = sizes > 0 ? (float)(squares / sizes) : 0;
}

bool forward_columns_make(task *t, const matrix *m, const id_array *rows, const id_array *terms,
                          forward_columns *c)
{
    *c = (forward_columns){.documents = rows->count, .count = terms->count};
    term_state *states;
    double mean_square;
    if (!NEW(t, states, strings_count(&m->terms)))
        return false;
    find_idf(m, rows, states);
    if (!allocate_columns(t, terms, states, c) || !fill_columns(t, m, rows, states, &mean_square))
        return false;
    for (size_t i = 0; i < c->count; i++)
        scale_column(c, &c->items[i], (float)(1 / sqrt(mean_square)));
    release(states);
    return true;
}
