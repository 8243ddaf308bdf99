/* Neu's section 6.2: add the term whose OR, or AND, with those chosen scores best.
 *
 * A document is open while a further term could change the combination's value on it. Each term
 * keeps count of its open documents, so a step is one look at each candidate, and each document is
 * visited once in all, when it closes. */
#include "select/method.h"

/* A term's open documents: those of the class in the high half, those of the rest in the low. */
typedef uint64_t open_counts;
#define ONE_IN_CLASS ((open_counts)1 << 32)

/* Most candidates have one of a few small tables, and only the first with each can win: even
 * `random` scores it highest. */
enum { SMALL_A = 8, SMALL_B = 64, SMALL_TABLES = SMALL_A * SMALL_B };

/* Candidates are in the order of their own scores, which is how ties go. */
typedef struct greedy {
    selector *selector;
    const scorer *by;
    const incidence *in;
    bool is_and;
    bool *is_closed;       /* by document */
    uint32_t *place_of;    /* by term; past the last candidate for other terms */
    open_counts *open;     /* by place */
    open_counts settled;   /* closed documents on which the combination holds */
    id_array small, large; /* the places still unchosen, by the size of their own tables */
} greedy;

static bool is_small(open_counts n)
{
    return n < SMALL_A * ONE_IN_CLASS && (uint32_t)n < SMALL_B;
}

static size_t small_table(open_counts n)
{
    return (n >> 32) * SMALL_B + (uint32_t)n;
}

static void close_document(greedy *g, uint32_t row)
{
    if (g->is_closed[row])
        return;
    g->is_closed[row] = true;
    open_counts one = row < g->in->T ? ONE_IN_CLASS : 1;
    id_span terms = terms_of(g->in, row);
    for (size_t i = 0; i < terms.count; i++)
        g->open[g->place_of[terms.ids[i]]] -= one;
    g->settled += g->is_and ? 0 : one;
}

static void add_term(greedy *g, uint32_t term)
{
    id_span with = documents_with(g->in, term);
    for (size_t i = 0; i < with.count && !g->is_and; i++)
        close_document(g, with.ids[i]);
    for (uint32_t row = 0, i = 0; g->is_and && row < g->in->T + g->in->F; row++) {
        if (i < with.count && with.ids[i] == row)
            i++;
        else
            close_document(g, row);
    }
}

/* `best` holds a place where `ranked` has a term. */
static void try_place(const greedy *g, uint32_t place, ranked *best)
{
    open_counts n = g->settled + g->open[place];
    uint32_t term = g->selector->candidates.items[place];
    ranked tried = {feature_merit(g->selector, g->by, term, (uint32_t)(n >> 32), (uint32_t)n),
                    place};
    if (ranks_above(tried, *best))
        *best = tried;
}

static ranked find_best(const greedy *g)
{
    uint32_t first_with[SMALL_TABLES];
    memset(first_with, 0xFF, sizeof first_with);
    for (size_t i = g->small.count; i-- > 0;)
        first_with[small_table(g->open[g->small.items[i]])] = g->small.items[i];
    ranked best = {-INFINITY, NO_ID};
    for (const uint32_t *place = g->large.items; place < g->large.items + g->large.count; place++) {
        open_counts n = g->open[*place];
        if (is_small(n))
            first_with[small_table(n)] = MIN(first_with[small_table(n)], *place);
        else
            try_place(g, *place, &best);
    }
    for (size_t table = 0; table < SMALL_TABLES; table++)
        if (first_with[table] != NO_ID)
            try_place(g, first_with[table], &best);
    return best;
}

static void remove_place(id_array *places, uint32_t place)
{
    size_t at = 0;
    while (at < places->count && places->items[at] < place)
        at++;
    if (at < places->count && places->items[at] == place)
        memmove(places->items + at, places->items + at + 1, (--places->count - at) * sizeof place);
}

static bool begin(task *t, greedy *g)
{
    selector *s = g->selector;
    if (!selector_order_candidates(t, s, g->by))
        return false;
    size_t count = s->candidates.count;
    if (!NEW(t, g->is_closed, s->counts->documents) ||
        !NEW(t, g->place_of, problem_terms(s->problem)) || !NEW(t, g->open, count + 1) ||
        !array_reserve(t, &g->small, count + 1) || !array_reserve(t, &g->large, count + 1))
        return false;
    for (size_t term = 0; term < problem_terms(s->problem); term++)
        g->place_of[term] = (uint32_t)count;
    for (uint32_t place = 0; place < count; place++) {
        uint32_t term = s->candidates.items[place];
        uint32_t a = g->in->in_class.items[term];
        g->place_of[term] = place;
        g->open[place] = a * ONE_IN_CLASS + (s->counts->term_documents[term] - a);
        id_array *list = is_small(g->open[place]) ? &g->small : &g->large;
        list->items[list->count++] = place;
    }
    return true;
}

static bool choose_greedily(task *t, const method *m, selector *s)
{
    greedy g = {.selector = s,
                .by = m->scorers.items,
                .in = &s->problem->incidence,
                .is_and = m->family == &greedy_and_family};
    if (!begin(t, &g))
        return false;
    while (s->chosen.count < s->candidates.count && !selector_is_done(s)) {
        ranked best = find_best(&g);
        uint32_t term = s->candidates.items[best.term];
        if (!selector_choose(t, s, term, merit_of(g.by, best.merit)))
            return false;
        add_term(&g, term);
        remove_place(&g.small, best.term);
        remove_place(&g.large, best.term);
    }
    release(g.is_closed);
    release(g.place_of);
    release(g.open);
    array_release(&g.small);
    array_release(&g.large);
    return true;
}

const method_family greedy_family = {
    "greedy",
    method_add_score,
    choose_greedily,
    true,
    " of the OR of the terms so far",
    "greedy:f1",
    "greedy:SCORE adds the term whose OR with those chosen scores best",
    "Terms that complement each other, and read as a rule. Any score may follow the colon."};

const method_family greedy_and_family = {
    "greedy-and",
    method_add_score,
    choose_greedily,
    true,
    " of the AND of the terms so far",
    "greedy-and:f1",
    "greedy-and:SCORE adds the term whose AND with those chosen scores best",
    "Terms that occur together in the class; only the first few mean much."};
