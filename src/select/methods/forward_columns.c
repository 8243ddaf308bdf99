#include "select/methods/forward_columns.h"

#include "features/weighting.h"

#include <math.h>

/* Of one of the matrix's terms. */
typedef struct term_place {
    uint32_t documents;
    float idf;
    column_entry *next; /* NULL unless it has a column */
} term_place;

static void find_idf(const matrix *m, const id_array *rows, term_place *places)
{
    for (size_t i = 0; i < rows->count; i++) {
        const matrix_row *row = &m->rows.items[rows->items[i]];
        for (size_t j = 0; j < row->entry_count; j++)
            places[row->entries[j].term].documents++;
    }
    /* The floor keeps a feature of vectors that is hardly ever 0. */
    for (size_t term = 0; term < strings_count(&m->terms); term++)
        if (places[term].documents)
            places[term].idf = (float)fmax(log((double)rows->count / places[term].documents), 1);
}

static bool lay_out(task *t, const id_array *terms, term_place *places, forward_columns *c)
{
    size_t total = 0;
    for (size_t i = 0; i < terms->count; i++)
        total += places[terms->items[i]].documents;
    if (!NEW(t, c->items, terms->count) || !NEW(t, c->entries, total))
        return false;
    column_entry *next = c->entries;
    for (size_t i = 0; i < terms->count; i++) {
        term_place *place = &places[terms->items[i]];
        c->items[i] = (column){.entries = next, .count = place->documents};
        place->next = next;
        next += place->documents;
    }
    return true;
}

/* The mean square is that of all terms, so that no weight depends on which are candidates. */
static bool fill(task *t, const matrix *m, const id_array *rows, term_place *places,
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
            term_place *place = &places[lnc.items[j].term];
            double weight = lnc.items[j].weight * place->idf;
            squares += weight * weight;
            if (place->next)
                *place->next++ = (column_entry){i, (float)weight};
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
    term_place *places;
    double mean_square;
    if (!NEW(t, places, strings_count(&m->terms)))
        return false;
    find_idf(m, rows, places);
    if (!lay_out(t, terms, places, c) || !fill(t, m, rows, places, &mean_square))
        return false;
    for (size_t i = 0; i < c->count; i++)
        scale_column(c, &c->items[i], (float)(1 / sqrt(mean_square)));
    release(places);
    return true;
}

void forward_columns_release(forward_columns *c)
{
    release(c->items);
    release(c->entries);
}
