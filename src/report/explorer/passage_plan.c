/* Each row, and each term in the class that it marks most, gets a passage from the class and one
 * from the rest. The other passages go where a term's rate differs most from the rest's, since that
 * is where a reader will look. As with seats in a parliament, each lowers the claim to the next. */
#include "report/explorer/passage_plan.h"

#include <math.h>

enum { MOST_PASSAGES = 10500, MOST_IN_A_DRAW = 5, ROW_WEIGHT = 4 };

typedef struct claim {
    uint32_t term, class;
    uint32_t documents, granted;
    double weight;
    bool is_outside, needs_one;
} claim;

typedef ARRAY(claim) claim_array;

/* How many standard errors the term's rate in the class is above its rate in the corpus. */
static double excess(const explored_terms *e, const explored_class *class, term_count cell)
{
    double all = (double)frequency_in_corpus(e->counts, e->unit, e->terms.items[cell.term]);
    double share = (double)class->size / (double)e->size;
    double variance = all * share * (1 - share) * (1 - all / (double)e->size);
    double above = (double)frequency_in_class(cell, e->unit) - all * share;
    return variance > 0 ? above / sqrt(variance) : 0;
}

static bool claim_rest(task *t, const counts *c, claim inside, claim_array *claims)
{
    claim rest = inside;
    rest.documents = c->term_documents[inside.term] - inside.documents;
    rest.weight = inside.weight / 2;
    rest.is_outside = true;
    return array_push(t, claims, rest);
}

/* `row_of` is by a term's place: 1 + the row that has it for this class. `home` is by place too: 1
 * + the term's weightiest claim so far. */
static bool claim_cells(task *t, const explored_terms *e, const explored_class *class,
                        const uint32_t *row_of, uint32_t *home, claim_array *claims)
{
    for (size_t i = 0; i < class->cells.count; i++) {
        term_count cell = class->cells.items[i];
        double z = excess(e, class, cell);
        size_t index = row_of[cell.term] ? row_of[cell.term] - 1 : claims->count;
        if (!row_of[cell.term] &&
            !array_push(t, claims, (claim){.term = e->terms.items[cell.term], .class = class->id}))
            return false;
        claim *mine = &claims->items[index];
        mine->documents = cell.documents;
        mine->weight = (row_of[cell.term] ? ROW_WEIGHT : 1) * (1 + fmax(z, 0));
        if (!home[cell.term] || mine->weight > claims->items[home[cell.term] - 1].weight)
            home[cell.term] = (uint32_t)index + 1;
    }
    return true;
}

static bool list_claims(task *t, const explored_terms *e, const pick_array *rows,
                        claim_array *claims)
{
    uint32_t *row_of;
    uint32_t *home;
    if (!NEW(t, row_of, e->terms.count) || !NEW(t, home, e->terms.count))
        return false;
    for (size_t i = 0; i < rows->count; i++) {
        const pick *p = &rows->items[i];
        if (!array_push(t, claims,
                        (claim){p->term, p->class, .weight = ROW_WEIGHT, .needs_one = true}))
            return false;
    }
    for (size_t i = 0; i < e->classes.count; i++) {
        memset(row_of, 0, e->terms.count * sizeof *row_of);
        for (uint32_t row = 0; row < rows->count; row++)
            if (rows->items[row].class == e->classes.items[i].id)
                row_of[e->term_place[rows->items[row].term]] = row + 1;
        if (!claim_cells(t, e, &e->classes.items[i], row_of, home, claims))
            return false;
    }
    for (size_t i = 0; i < e->terms.count; i++)
        if (home[i])
            claims->items[home[i] - 1].needs_one = true;
    for (size_t i = 0, inside = claims->count; i < inside; i++)
        if (claims->items[i].needs_one && !claim_rest(t, e->counts, claims->items[i], claims))
            return false;
    return true;
}

static bool grant(task *t, claim_array *claims)
{
    keyed_array bids = {0};
    for (size_t i = 0; i < claims->count; i++) {
        const claim *c = &claims->items[i];
        for (uint32_t n = 1; n <= MIN(c->documents, MOST_IN_A_DRAW); n++) {
            double bid = n == 1 && c->needs_one ? INFINITY : c->weight / (n * n);
            if (!array_push(t, &bids, (keyed){key_of_real(-bid), i}))
                return false;
        }
    }
    if (!keyed_array_sort(t, &bids))
        return false;
    for (size_t i = 0; i < MIN(bids.count, MOST_PASSAGES); i++)
        claims->items[bids.items[i].value].granted++;
    array_release(&bids);
    return true;
}

bool plan_passages(task *t, const explored_terms *e, const pick_array *rows, passages *found)
{
    claim_array claims = {0};
    *found = (passages){0};
    if (!array_reserve(t, &claims, rows->count + 1) || !list_claims(t, e, rows, &claims) ||
        !grant(t, &claims))
        return false;
    for (size_t i = 0; i < claims.count; i++) {
        const claim *c = &claims.items[i];
        passage_draw draw = {c->term, c->class, c->is_outside, c->granted, .first = found->room};
        found->room += c->granted;
        if ((c->granted || i < rows->count) && !array_push(t, &found->draws, draw))
            return false;
    }
    array_release(&claims);
    return true;
}
