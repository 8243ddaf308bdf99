/* Neu's section 6.2: add the term whose OR, or AND, with those chosen scores best.
 *
 * A document is open while a further term could change the combination's value on it. Each term
 * keeps count of its open documents, so a step reads one count per candidate, and each document is
 * visited only once, when it closes. */
#include "select/methods/families.h"

/* A term's open documents: those of the class in the high half, those of the rest in the low. */
typedef uint64_t open_counts;
#define ONE_IN_CLASS ((open_counts)1 << 32)

/* Most candidates have one of a few small 2x2 tables. Among those with the same table only the
 * first in rank can win, even under the score `random`, so only that candidate is scored. */
enum { SMALL_A = 8, SMALL_B = 64, SMALL_TABLES = SMALL_A * SMALL_B };

/* A candidate's rank is its position when sorted by its own score. The lower rank wins a tie. */
typedef struct greedy {
    selector *selector;
    const scorer *by;
    const incidence *in;
    bool is_and;
    bool *is_closed;       /* by document */
    uint32_t *rank_of;     /* by term; all non-candidates share the rank after the last */
    open_counts *open;     /* by rank */
    open_counts settled;   /* closed documents on which the combination holds */
    id_array small, large; /* the ranks still unchosen, by the size of their own tables */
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
        g->open[g->rank_of[terms.ids[i]]] -= one;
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

/* best->term holds a rank, not a term. */
static void try_candidate(const greedy *g, uint32_t rank, ranked *best)
{
    open_counts n = g->settled + g->open[rank];
    uint32_t term = g->selector->candidates.items[rank];
    ranked tried = {feature_merit(g->selector, g->by, term, (uint32_t)(n >> 32), (uint32_t)n),
                    rank};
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
    for (const uint32_t *rank = g->large.items; rank < g->large.items + g->large.count; rank++) {
        open_counts n = g->open[*rank];
        if (is_small(n))
            first_with[small_table(n)] = MIN(first_with[small_table(n)], *rank);
        else
            try_candidate(g, *rank, &best);
    }
    for (size_t table = 0; table < SMALL_TABLES; table++)
        if (first_with[table] != NO_ID)
            try_candidate(g, first_with[table], &best);
    return best;
}

static void remove_rank(id_array *ranks, uint32_t rank)
{
    size_t at = 0;
    while (at < ranks->count && ranks->items[at] < rank)
        at++;
    if (at < ranks->count && ranks->items[at] == rank)
        memmove(ranks->items + at, ranks->items + at + 1, (--ranks->count - at) * sizeof rank);
}

static bool begin(task *t, greedy *g)
{
    selector *s = g->selector;
    if (!selector_order_candidates(t, s, g->by))
        return false;
    size_t count = s->candidates.count;
    if (!NEW(t, g->is_closed, s->counts->documents) ||
        !NEW(t, g->rank_of, problem_terms(s->problem)) || !NEW(t, g->open, count + 1) ||
        !array_reserve(t, &g->small, count + 1) || !array_reserve(t, &g->large, count + 1))
        return false;
    for (size_t term = 0; term < problem_terms(s->problem); term++)
        g->rank_of[term] = (uint32_t)count;
    for (uint32_t rank = 0; rank < count; rank++) {
        uint32_t term = s->candidates.items[rank];
        uint32_t a = g->in->in_class.items[term];
        g->rank_of[term] = rank;
        g->open[rank] = a * ONE_IN_CLASS + (s->counts->term_documents[term] - a);
        id_array *list = is_small(g->open[rank]) ? &g->small : &g->large;
        list->items[list->count++] = rank;
    }
    return true;
}

bool choose_greedily(task *t, const method *m, selector *s)
{
    greedy g = {.selector = s,
                .by = m->scorers.items,
                .in = &s->problem->incidence,
                .is_and = m->family == family_named("greedy-and")};
    if (!begin(t, &g))
        return false;
    while (s->chosen.count < s->candidates.count && !selector_is_done(s)) {
        ranked best = find_best(&g);
        uint32_t term = s->candidates.items[best.term];
        if (!selector_choose(t, s, term, merit_of(g.by, best.merit)))
            return false;
        add_term(&g, term);
        remove_rank(&g.small, best.term);
        remove_rank(&g.large, best.term);
    }
    return true;
}
