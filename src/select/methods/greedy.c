/* Neu's section 6.2: add the term whose OR, or AND, with those chosen scores best.
 *
 * A document is open while a further term could change the combination's value on it. Each term
 * keeps count of its open documents, and each document is visited only once, when it closes. Most
 * candidates have one of a few small tables of such counts, so a step scores the tables that occur,
 * and then looks for the first candidate with the best one. */
#include "select/methods/families.h"

/* A term's open documents: those of the class in the high half, those of the rest in the low. */
typedef uint64_t open_counts;
#define ONE_IN_CLASS ((open_counts)1 << 32)

/* A term that cannot be chosen has so many that it never has a small table. */
#define NO_CANDIDATE ((open_counts)UINT32_MAX << 32 | UINT32_MAX)

enum { SMALL_A = 8, SMALL_B = 64, SMALL_TABLES = SMALL_A * SMALL_B };

/* Steps score much the same tables, so merits are remembered, by the last bits of a and b. */
enum { REMEMBERED_A = 16, REMEMBERED_B = 128 };

typedef struct remembered_merit {
    open_counts key; /* 1 + the counts, or 0 */
    double merit;
} remembered_merit;

/* The selector's candidates are sorted by their own scores, and the first wins a tie. */
typedef struct greedy {
    selector *selector;
    const scorer *by;
    const incidence *in;
    bool is_and;
    bool *is_closed;     /* by document */
    id_array closing;    /* the documents that the latest term closed */
    open_counts *open;   /* by term */
    bool *is_chosen;     /* by term */
    open_counts settled; /* closed documents on which the combination holds */
    size_t first;        /* the index of the first candidate that is not chosen */
    id_array large;      /* the candidates whose tables are not small, in their order */
    uint32_t members[SMALL_TABLES + 1]; /* how many candidates have each small table */
    remembered_merit remembered[REMEMBERED_A * REMEMBERED_B];

    /* From score_tables. They hold until a document closes. */
    uint32_t tables[SMALL_TABLES]; /* the small ones that occur */
    size_t table_count;
    double merits[SMALL_TABLES + 1];
    ranked best_large;
} greedy;

/* SMALL_TABLES if the table is not small. */
static size_t table_of(open_counts n)
{
    bool is_small = !(n & ~((SMALL_A - 1) * ONE_IN_CLASS + SMALL_B - 1));
    return is_small ? (n >> 32) * SMALL_B + (uint32_t)n : SMALL_TABLES;
}

/* Closes the documents, and lists those that were open. Returns the number of their entries. */
static size_t close_documents(greedy *g, id_span with)
{
    size_t entries = 0;
    g->closing.count = 0;
    for (uint32_t i = 0, next = 0; i < (g->is_and ? g->in->T + g->in->F : with.count); i++) {
        uint32_t row = g->is_and ? i : with.ids[i];
        if (g->is_and && next < with.count && with.ids[next] == row)
            next++;
        else if (!g->is_closed[row]) {
            g->is_closed[g->closing.items[g->closing.count++] = row] = true;
            entries += terms_of(g->in, row).count;
        }
    }
    return entries;
}

static void add_term(greedy *g, uint32_t term)
{
    open_counts *open = g->open;
    g->members[table_of(open[term])]--;
    open[term] = NO_CANDIDATE;
    g->is_chosen[term] = true;
    /* Past this, counting the members anew is quicker than following each change. */
    size_t term_total = problem_terms(g->selector->problem);
    bool recounts = close_documents(g, documents_with(g->in, term)) > term_total / 2;
    for (size_t i = 0; i < g->closing.count; i++) {
        open_counts one = g->closing.items[i] < g->in->T ? ONE_IN_CLASS : 1;
        id_span terms = terms_of(g->in, g->closing.items[i]);
        g->settled += g->is_and ? 0 : one;
        for (size_t j = 0; j < terms.count && recounts; j++)
            open[terms.ids[j]] -= one;
        for (size_t j = 0; j < terms.count && !recounts; j++) {
            g->members[table_of(open[terms.ids[j]])]--;
            g->members[table_of(open[terms.ids[j]] -= one)]++;
        }
    }
    if (!recounts)
        return;
    memset(g->members, 0, sizeof g->members);
    for (size_t i = 0; i < term_total; i++)
        g->members[table_of(open[i])]++;
}

/* Only the score `random` looks at the term. It ignores the table, so the first candidate wins. */
static double merit_with(greedy *g, open_counts open)
{
    open_counts n = g->settled + open;
    uint32_t a = (uint32_t)(n >> 32);
    uint32_t b = (uint32_t)n;
    remembered_merit *known = &g->remembered[a % REMEMBERED_A * REMEMBERED_B + b % REMEMBERED_B];
    if (known->key != n + 1 || g->by->score->of_term) {
        uint32_t term = g->selector->candidates.items[g->first];
        *known = (remembered_merit){n + 1, feature_merit(g->selector, g->by, term, a, b)};
    }
    return known->merit;
}

/* Also drops from the list the candidates that are chosen, or have become small. */
static ranked best_of_large(greedy *g)
{
    ranked best = {-INFINITY, NO_ID};
    size_t kept = 0;
    for (size_t i = 0; i < g->large.count; i++) {
        uint32_t term = g->large.items[i];
        if (g->is_chosen[term] || table_of(g->open[term]) < SMALL_TABLES)
            continue;
        g->large.items[kept++] = term;
        double merit = merit_with(g, g->open[term]);
        if (merit > best.merit || best.term == NO_ID)
            best = (ranked){merit, term};
    }
    g->large.count = kept;
    return best;
}

static void score_tables(greedy *g)
{
    size_t count = 0;
    for (uint32_t table = 0; table < SMALL_TABLES; table++) {
        g->tables[count] = table;
        count += g->members[table] != 0;
    }
    for (const uint32_t *table = g->tables; table < g->tables + count; table++)
        g->merits[*table] = merit_with(g, *table / SMALL_B * ONE_IN_CLASS + *table % SMALL_B);
    g->table_count = count;
    g->merits[SMALL_TABLES] = NAN;
    g->best_large = best_of_large(g);
}

static ranked find_best(greedy *g)
{
    const uint32_t *candidates = g->selector->candidates.items;
    while (g->is_chosen[candidates[g->first]])
        g->first++;
    if (g->closing.count || !g->selector->chosen.count || g->by->score->of_term)
        score_tables(g);
    else if (g->best_large.term != NO_ID && g->is_chosen[g->best_large.term])
        g->best_large = best_of_large(g);
    double best = -INFINITY;
    for (size_t i = 0; i < g->table_count; i++)
        best = g->members[g->tables[i]] ? MAX(best, g->merits[g->tables[i]]) : best;
    if (g->best_large.merit > best)
        return g->best_large;
    uint32_t rival = g->best_large.merit == best ? g->best_large.term : NO_ID;
    for (const uint32_t *term = candidates + g->first;; term++) {
        if (*term == rival)
            return g->best_large;
        if (g->merits[table_of(g->open[*term])] == best)
            return (ranked){g->merits[table_of(g->open[*term])], *term};
    }
}

static bool begin(task *t, greedy *g)
{
    selector *s = g->selector;
    size_t terms = problem_terms(s->problem);
    if (!selector_order_candidates(t, s, g->by) || !NEW(t, g->is_closed, s->counts->documents) ||
        !NEW(t, g->open, terms) || !NEW(t, g->is_chosen, terms) ||
        !array_reserve(t, &g->closing, s->counts->documents) ||
        !array_reserve(t, &g->large, s->candidates.count + 1))
        return false;
    memset(g->open, 0xFF, terms * sizeof *g->open);
    const term_group *groups = s->groups.groups.items;
    for (const admitted_term *c = s->admitted.items; c < s->admitted.items + s->admitted.count; c++)
        g->open[c->term] = groups[c->group].a * ONE_IN_CLASS + groups[c->group].b;
    for (const term_group *group = groups; group < groups + s->groups.groups.count; group++)
        if (selector_admits(s, group))
            g->members[table_of(group->a * ONE_IN_CLASS + group->b)] += group->size;
    for (const uint32_t *term = s->candidates.items; g->large.count < g->members[SMALL_TABLES];
         term++)
        if (table_of(g->open[*term]) == SMALL_TABLES)
            g->large.items[g->large.count++] = *term;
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
        if (!selector_choose(t, s, best.term, merit_of(g.by, best.merit)))
            return false;
        add_term(&g, best.term);
    }
    return true;
}
