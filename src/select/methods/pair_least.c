/* The pairs: objectives that the worst pair decides: rho, the least distance, and rho-diff, the
 * least positive difference (0 if none is positive).
 *
 * To raise the least level a term must move every pair at that level, so it must be in exactly one
 * document of each such pair. Checking a few of these pairs (witnesses) rules out most terms. */
#include "select/methods/pair_levels.h"

enum { WITNESSES = 8 };

typedef struct low_pair {
    uint32_t pattern, u;
} low_pair;

typedef struct least_objective {
    ARRAY(low_pair) lowest; /* some of the pairs at the least level */
    ARRAY(uint8_t) moves;   /* by term: a bit for each of the witnesses that it would move */
} least_objective;

static int32_t least_level(const pair_levels *p)
{
    for (int32_t level = p->rest_step < 0; level <= p->max_level; level++)
        if (pairs_at(p, level))
            return level;
    return 0;
}

/* Lowers *least to the levels that u and pattern g would have with the loaded term. */
static inline void lower_least(const pair_levels *p, size_t g, size_t u, int32_t *least)
{
    int32_t floor = p->rest_step < 0;
    int32_t without = levels_of(p, g)[u] + p->class_has[u];
    int32_t with = without + (p->class_has[u] ? -1 : p->rest_step);
    if (p->rest_with[g] && with >= floor)
        *least = MIN(*least, with);
    if (p->rest_with[g] < p->partition.patterns.items[g].in_rest && without >= floor)
        *least = MIN(*least, without);
}

/* The objective if the term were added. Stops early once the value is at most `to_beat`. */
static int32_t least_with(const least_objective *o, pair_levels *p, uint32_t term, int32_t to_beat)
{
    int32_t least = INT32_MAX;
    pair_levels_load_term(p, term);
    for (size_t i = 0; i < o->lowest.count && least > to_beat; i++)
        lower_least(p, o->lowest.items[i].pattern, o->lowest.items[i].u, &least);
    for (size_t g = 0; g < p->partition.patterns.count && least > to_beat; g++)
        for (size_t u = 0; u < p->in->T; u++)
            lower_least(p, g, u, &least);
    return least == INT32_MAX ? 0 : least;
}

static void mark_witness(least_objective *o, const pair_levels *p, low_pair pair, unsigned bit)
{
    uint32_t rows[] = {pair.u, p->in->T};
    while (p->partition.pattern_of.items[rows[1]] != pair.pattern)
        rows[1]++;
    for (size_t r = 0; r < COUNT_OF(rows); r++) {
        id_span terms = terms_of(p->in, rows[r]);
        for (size_t i = 0; i < terms.count; i++)
            o->moves.items[terms.ids[i]] ^= (uint8_t)(1U << bit);
    }
}

static bool find_lowest_pairs(task *t, least_objective *o, const pair_levels *p, int32_t least)
{
    enum { MAX_LISTED = 1024 };
    o->lowest.count = o->moves.count = 0;
    for (uint32_t g = 0; g < p->partition.patterns.count && o->lowest.count < MAX_LISTED; g++)
        for (uint32_t u = 0; u < p->in->T; u++)
            if (levels_of(p, g)[u] == least && !array_push(t, &o->lowest, (low_pair){g, u}))
                return false;
    if (!array_extend(t, &o->moves, p->in->in_class.count))
        return false;
    for (unsigned bit = 0; bit < WITNESSES && o->lowest.count; bit++)
        mark_witness(o, p, o->lowest.items[o->lowest.count * bit / WITNESSES], bit);
    return true;
}

static bool find_best(task *t, void *state, pair_levels *p, size_t *best)
{
    least_objective *o = state;
    int32_t now = least_level(p);
    bool has_least = now > 0 || p->rest_step > 0;
    if (!find_lowest_pairs(t, o, p, now))
        return false;
    int32_t best_least = -1;
    /* Only the difference can rise by more than 1, when all its lowest pairs fall to 0. */
    int32_t highest = has_least && p->rest_step < 0 && now == 1 ? INT32_MAX : now + 1;
    for (size_t i = 0; i < p->order.count && best_least < highest; i++) {
        uint32_t term = p->order.items[i];
        if (term == NO_ID || (has_least && best_least >= now && o->moves.items[term] != UINT8_MAX))
            continue;
        int32_t least = least_with(o, p, term, best_least);
        if (least > best_least) {
            best_least = least;
            *best = i;
        }
    }
    return true;
}

static double value(const void *state, const pair_levels *p)
{
    (void)state;
    return least_level(p);
}

bool choose_by_pair_minimum(task *t, const method *m, selector *s)
{
    least_objective o = {0};
    bool is_difference = m->family == family_named("pairs:rho-diff");
    return choose_by_pairs(t, s, &(pair_objective){find_best, value, &o, is_difference});
}
