/* The pairs: objectives that are sums over pairs: phi, phi-diff and theta-diff.
 *
 * Let `up` be what a pair gains from a term in u alone, and `down` from one in v alone. A term in
 * the documents A of the class and B of the rest gains
 *     sum over A of (row sums of up) + sum over B of (column sums of down)
 *         - sum over AxB of (up + down).
 *
 * Only the last sum is costly, and cheap upper bounds spare most terms from it. Weights are whole
 * numbers, so that ties are exact. */
#include "base/wording.h"
#include "select/methods/pair_levels.h"

typedef struct step_weights {
    int64_t up, down;
} step_weights;

/* Sums over all the pairs of one document. */
typedef struct document_sums {
    int64_t gain;     /* of up for a document u, of down for a document v */
    int64_t max_gain; /* of the positive terms of `gain` alone */
    int64_t bonus;    /* of max(-(up + down), 0): the most that the AxB sum adds */
} document_sums;

typedef struct candidate {
    side_counts counts;
    size_t run_end;      /* the last index of the run of candidates with these counts */
    double earlier_gain; /* an upper bound, where the objective is submodular */
} candidate;

typedef struct sum_objective {
    double alpha; /* 0 for eps and theta */
    bool is_theta, is_difference;

    ARRAY(int64_t) by_order;     /* the weight of a step of each order; see order_above */
    ARRAY(step_weights) weights; /* by level, from -max_level on */
    bool is_truncated;           /* eps: the weights ran out before the levels did */
    int32_t lowest_order;

    ARRAY(document_sums) class_sums, rest_sums; /* by u; by pattern */
    ARRAY(int64_t) both;                        /* up + down, by pattern, then u */
    ARRAY(int64_t) both_sums;                   /* by pattern */
    int64_t class_max, rest_max;                /* the largest max_gain on each side */
    int64_t rest_net_max;                       /* the largest gain + bonus */
    ARRAY(int64_t) rest_gains, rest_bonuses;    /* by document: its pattern's */
    id_array columns;                           /* scratch for shared_weight */

    ARRAY(candidate) candidates; /* parallel to pair_levels.order */
    ARRAY(int64_t) moves[2];     /* scratch for break_tie */
} sum_objective;

/* The order of the step from `level` to level + 1, which changes phi by (1 - alpha) alpha^order. */
static int32_t order_above(int32_t level)
{
    return level >= 0 ? level : -level - 1;
}

static uint64_t pairs_near_order(const pair_levels *p, int32_t order)
{
    if (p->rest_step > 0)
        return pairs_at(p, order);
    return pairs_at(p, order) + pairs_at(p, order + 1) + pairs_at(p, -order - 1) +
           (order ? pairs_at(p, -order) : 0);
}

/* For eps: like the digits of a number, each order outweighs all later orders together. */
static void weigh_lexicographically(sum_objective *o, const pair_levels *p)
{
    double limit = 0x1p60 / MAX(p->in->T, p->in->F); /* a bound multiplies by a side's size */
    int32_t last = o->lowest_order;
    double range = 2 * (double)pairs_near_order(p, last) + 1;
    for (; last < p->max_level && (range *= 2 * (double)pairs_near_order(p, last + 1) + 1) < limit;)
        last++;
    int64_t weight = 1;
    for (int32_t order = last; order >= o->lowest_order; order--) {
        o->by_order.items[order] = weight;
        weight *= 2 * (int64_t)pairs_near_order(p, order) + 1;
    }
    o->is_truncated = last < p->max_level;
}

/* The weights are relative to the lowest order in use. When that changes, the gains kept from
 * earlier steps are rescaled too. */
static void weigh_geometrically(sum_objective *o, const pair_levels *p, int32_t previous_lowest)
{
    double pairs = (double)p->in->T * p->in->F;
    double scale = ldexp(1, 59 - ilogb(pairs));
    for (int32_t order = o->lowest_order; order <= p->max_level; order++)
        o->by_order.items[order] = llrint(scale * pow(o->alpha, order - o->lowest_order));
    for (size_t i = 0; i < o->candidates.count && previous_lowest != o->lowest_order; i++)
        o->candidates.items[i].earlier_gain =
            (o->candidates.items[i].earlier_gain + pairs) / o->alpha * (1 + 1e-12) + pairs;
}

static bool weigh_levels(task *t, sum_objective *o, const pair_levels *p)
{
    o->by_order.count = 0;
    if (!array_extend(t, &o->by_order, (size_t)p->max_level + 1) ||
        !array_reserve(t, &o->weights, p->histogram.count))
        return false;
    int32_t previous_lowest = o->lowest_order;
    for (o->lowest_order = 0; !pairs_near_order(p, o->lowest_order);)
        o->lowest_order++;
    if (o->alpha > 0)
        weigh_geometrically(o, p, previous_lowest);
    else if (!o->is_theta)
        weigh_lexicographically(o, p);
    for (int32_t level = -p->max_level; level <= p->max_level; level++) {
        int64_t up = o->by_order.items[order_above(level)];
        step_weights *w = &o->weights.items[level + p->max_level];
        if (!o->is_difference)
            *w = (step_weights){up, up};
        else if (o->is_theta)
            *w = (step_weights){(level == 0) - (level == -1), (level == 0) - (level == 1)};
        else
            *w = (step_weights){up, -o->by_order.items[order_above(level - 1)]};
    }
    return true;
}

static void sum_pattern(sum_objective *o, const pair_levels *p, size_t g)
{
    size_t T = p->in->T;
    const step_weights *weights = o->weights.items + p->max_level;
    const int32_t *levels = levels_of(p, g);
    int64_t documents = p->partition.patterns.items[g].in_rest;
    int64_t *both = o->both.items + g * T;
    document_sums *class_sums = o->class_sums.items;
    document_sums own = {0};
    int64_t both_sum = 0;
    for (size_t u = 0; u < T && !o->is_difference; u++) {
        int64_t up = weights[levels[u]].up;
        both[u] = 2 * up;
        own.gain += up;
        class_sums[u].gain += documents * up;
    }
    for (size_t u = 0; u < T && o->is_difference; u++) {
        step_weights w = weights[levels[u]];
        int64_t bonus = MAX(-(w.up + w.down), 0);
        both_sum += both[u] = w.up + w.down;
        own = (document_sums){own.gain + w.down, own.max_gain + MAX(w.down, 0), own.bonus + bonus};
        class_sums[u].gain += documents * w.up;
        class_sums[u].max_gain += documents * MAX(w.up, 0);
        class_sums[u].bonus += documents * bonus;
    }
    o->both_sums.items[g] = o->is_difference ? both_sum : 2 * own.gain;
    o->rest_sums.items[g] = own;
    o->rest_max = MAX(o->rest_max, o->is_difference ? own.max_gain : own.gain);
    o->rest_net_max = MAX(o->rest_net_max, own.gain + own.bonus);
}

static bool sum_weights(task *t, sum_objective *o, const pair_levels *p)
{
    size_t patterns = p->partition.patterns.count;
    size_t documents = (size_t)p->in->T + p->in->F;
    o->class_sums.count = 0;
    o->class_max = o->rest_max = 0;
    o->rest_net_max = INT64_MIN;
    if (!array_extend(t, &o->class_sums, p->in->T) || !array_reserve(t, &o->rest_sums, patterns) ||
        !array_reserve(t, &o->both_sums, patterns) ||
        !array_reserve(t, &o->both, patterns * p->in->T) ||
        !array_reserve(t, &o->columns, p->in->T) || !array_reserve(t, &o->rest_gains, documents) ||
        !array_reserve(t, &o->rest_bonuses, documents))
        return false;
    for (size_t g = 0; g < patterns; g++)
        sum_pattern(o, p, g);
    for (document_sums *own = o->class_sums.items; own < o->class_sums.items + p->in->T; own++) {
        own->max_gain = o->is_difference ? own->max_gain : own->gain;
        o->class_max = MAX(o->class_max, own->max_gain);
    }
    for (size_t v = p->in->T; v < documents; v++) {
        const document_sums *own = &o->rest_sums.items[p->partition.pattern_of.items[v]];
        o->rest_gains.items[v] = own->gain;
        o->rest_bonuses.items[v] = own->bonus;
    }
    return true;
}

/* The AxB sum. It runs over A, or over the rest of the class if that has fewer documents. */
static int64_t shared_weight(sum_objective *o, pair_levels *p, uint32_t term)
{
    size_t T = p->in->T;
    bool by_complement = 2 * (size_t)p->in->in_class.items[term] > T;
    pair_levels_load_term(p, term);
    uint32_t *columns = o->columns.items;
    size_t count = 0;
    for (uint32_t u = 0; u < T; u++)
        if (p->class_has[u] != by_complement)
            columns[count++] = u;
    int64_t total = 0;
    for (size_t i = 0; i < p->touched.count; i++) {
        size_t g = p->touched.items[i];
        const int64_t *both = o->both.items + g * T;
        int64_t sum = 0;
        for (size_t c = 0; c < count; c++)
            sum += both[columns[c]];
        total += p->rest_with[g] * (by_complement ? o->both_sums.items[g] - sum : sum);
    }
    return total;
}

/* The term's gain, or an upper bound on the gain if that bound is below `needed`. */
static int64_t gain_of(sum_objective *o, pair_levels *p, uint32_t term, int64_t needed)
{
    id_span with = documents_with(p->in, term);
    size_t a = p->in->in_class.items[term];
    document_sums in_class = {0};
    for (size_t i = 0; i < a; i++) {
        document_sums own = o->class_sums.items[with.ids[i]];
        in_class = (document_sums){in_class.gain + own.gain, in_class.max_gain + own.max_gain,
                                   in_class.bonus + own.bonus};
    }
    int64_t b = (int64_t)(with.count - a);
    int64_t bound = MIN(in_class.max_gain + b * o->rest_max, in_class.gain + b * o->rest_net_max);
    if (bound < needed)
        return bound;
    int64_t gain = in_class.gain;
    for (size_t i = a; i < with.count; i++)
        gain += o->rest_gains.items[with.ids[i]];
    if (gain + in_class.bonus < needed)
        return gain + in_class.bonus;
    int64_t bonus = 0;
    for (size_t i = a; i < with.count && in_class.bonus; i++)
        bonus += o->rest_bonuses.items[with.ids[i]];
    bound = gain + MIN(bonus, in_class.bonus);
    return bound < needed || !a || a == with.count ? bound : gain - shared_weight(o, p, term);
}

/* Fills o->moves[which] with the term's exact gain in each order, by visiting all pairs. */
static bool count_moves(task *t, pair_levels *p, uint32_t term, sum_objective *o, size_t which)
{
    o->moves[which].count = 0;
    if (!array_extend(t, &o->moves[which], (size_t)p->max_level + 1))
        return false;
    int64_t *moves = o->moves[which].items;
    pair_levels_load_term(p, term);
    for (size_t g = 0; g < p->partition.patterns.count; g++) {
        int64_t with = p->rest_with[g];
        int64_t without = p->partition.patterns.items[g].in_rest - with;
        const int32_t *levels = levels_of(p, g);
        for (size_t u = 0; u < p->in->T; u++) {
            if (p->class_has[u])
                moves[order_above(levels[u])] += without;
            else if (with)
                moves[order_above(levels[u] - o->is_difference)] += with * p->rest_step;
        }
    }
    return true;
}

static bool same_documents(const pair_levels *p, uint32_t one, uint32_t other)
{
    id_span a = documents_with(p->in, one);
    id_span b = documents_with(p->in, other);
    return a.count == b.count && memcmp(a.ids, b.ids, a.count * sizeof *a.ids) == 0;
}

/* Settles a tie in the orders that the weights of `eps` could not hold. */
static bool break_tie(task *t, sum_objective *o, pair_levels *p, uint32_t term, uint32_t rival,
                      bool *wins)
{
    *wins = false;
    if (same_documents(p, term, rival))
        return true;
    if (!count_moves(t, p, term, o, 0) || !count_moves(t, p, rival, o, 1))
        return false;
    int32_t order = 0;
    while (order < p->max_level && o->moves[0].items[order] == o->moves[1].items[order])
        order++;
    *wins = o->moves[0].items[order] > o->moves[1].items[order];
    return true;
}

static bool list_candidates(task *t, sum_objective *o, const pair_levels *p)
{
    if (!array_reserve(t, &o->candidates, p->order.count))
        return false;
    for (size_t i = p->order.count; i-- > o->candidates.count;) {
        candidate *c = &o->candidates.items[i];
        *c = (candidate){side_counts_of(p->in, p->order.items[i]), i, INFINITY};
        if (i + 1 < p->order.count && c[1].counts.a == c->counts.a && c[1].counts.b == c->counts.b)
            c->run_end = c[1].run_end;
    }
    o->candidates.count = p->order.count;
    return true;
}

static bool find_best(task *t, void *state, pair_levels *p, size_t *best)
{
    sum_objective *o = state;
    bool is_submodular = !o->is_difference && o->alpha > 0;
    if (!list_candidates(t, o, p) || !weigh_levels(t, o, p) || !sum_weights(t, o, p))
        return false;
    int64_t best_gain = INT64_MIN;
    for (size_t i = 0; i < p->order.count; i++) {
        candidate *c = &o->candidates.items[i];
        int64_t needed = best_gain + !o->is_truncated;
        if (c->counts.a * o->class_max + c->counts.b * o->rest_max < needed) {
            i = c->run_end;
            continue;
        }
        if (c->earlier_gain < (double)needed || p->order.items[i] == NO_ID)
            continue;
        uint32_t term = p->order.items[i];
        int64_t gain = gain_of(o, p, term, needed);
        if (is_submodular)
            c->earlier_gain = MIN(c->earlier_gain, (double)gain * (1 + 1e-15));
        bool wins = gain > best_gain;
        if (gain == best_gain && o->is_truncated &&
            !break_tie(t, o, p, term, p->order.items[*best], &wins))
            return false;
        if (wins) {
            best_gain = gain;
            *best = i;
        }
    }
    return true;
}

static double mean_over_pairs(const void *state, const pair_levels *p)
{
    const sum_objective *o = state;
    double sum = 0;
    for (int32_t level = 1; level <= p->max_level; level++) {
        double below = (double)pairs_at(p, -level);
        sum += ((double)pairs_at(p, level) + (o->is_theta ? below : -below)) *
               (1 - pow(o->alpha, level));
    }
    return sum / ((double)p->in->T * p->in->F);
}

bool choose_by_pair_sum(task *t, const method *m, selector *s)
{
    sum_objective o = {.alpha = m->alpha,
                       .is_theta = m->family == family_named("pairs:theta-diff")};
    o.is_difference = o.is_theta || m->family == family_named("pairs:phi-diff");
    return choose_by_pairs(t, s,
                           &(pair_objective){find_best, mean_over_pairs, &o, o.is_difference});
}

bool parse_alpha(task *t, slice argument, method *m)
{
    return slice_is(argument, "eps") ||
           (parse_real(argument, &m->alpha) && m->alpha > 0 && m->alpha < 1) ||
           fail_usage(t, "%s takes eps or a number between 0 and 1, not '%s'", m->family->name,
                      shown(argument).text);
}
