/* The pairs: objectives that are sums over pairs: phi, phi-diff and theta-diff.
 *
 * Let `up` be what a pair gains from a term in u alone, and `down` from one in v alone. A term in
 * the documents A of the class and B of the rest gains
 *
 *     sum over A of (row sums of up) + sum over B of (column sums of down) - sum over AxB of (up +
 * down).
 *
 * Only the last sum is costly, and cheap upper bounds spare most terms from it. Weights are whole
 * numbers, so that ties are exact. */
#include "base/wording.h"
#include "select/methods/pair_levels.h"

typedef struct step_weights {
    int64_t up, down;
} step_weights;

/* Of one document, summed over its pairs. */
typedef struct document_sums {
    int64_t gain;   /* up for u, down for v */
    int64_t most;   /* its positive parts */
    int64_t refund; /* the negative parts of up + down, negated */
} document_sums;

typedef struct candidate {
    uint32_t a, b;
    size_t last_alike;   /* the last place in a row with this table */
    double earlier_gain; /* an upper bound, where the objective is submodular */
} candidate;

typedef struct sum_objective {
    double alpha; /* 0 for eps and theta */
    bool is_theta, is_difference;

    ARRAY(int64_t) by_order;
    ARRAY(step_weights) weights; /* by level, from -reach on */
    bool is_cut_short;           /* eps: the weights ran out before the levels did */
    int32_t lowest_order;

    ARRAY(document_sums) class_sums, rest_sums; /* by u; by pattern */
    ARRAY(int64_t) both;                        /* up + down, by pattern, then u */
    ARRAY(int64_t) both_sums;                   /* by pattern */
    int64_t most_of_class, most_of_rest;        /* the largest `most` of any document */
    int64_t most_net_of_rest;                   /* the largest gain plus refund */
    ARRAY(int64_t) rest_gains, rest_refunds;    /* by document: its pattern's */
    id_array columns;

    ARRAY(candidate) candidates; /* by place */
    ARRAY(int64_t) moves[2];
} sum_objective;

/* A step between `level` and the one above changes phi by (1 - alpha) alpha^order. */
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

/* As the digits of a number: each order outweighs all that the later ones can add up to. */
static void weigh_lexicographically(sum_objective *o, const pair_levels *p)
{
    double room = 0x1p60 / MAX(p->in->T, p->in->F); /* a bound multiplies by a side's size */
    int32_t last = o->lowest_order;
    double range = 2 * (double)pairs_near_order(p, last) + 1;
    for (; last < p->reach && (range *= 2 * (double)pairs_near_order(p, last + 1) + 1) < room;)
        last++;
    int64_t weight = 1;
    for (int32_t order = last; order >= o->lowest_order; order--) {
        o->by_order.items[order] = weight;
        weight *= 2 * (int64_t)pairs_near_order(p, order) + 1;
    }
    o->is_cut_short = last < p->reach;
}

/* The weights are scaled to the lowest order in use, and so are the gains kept from earlier steps.
 */
static void weigh_geometrically(sum_objective *o, const pair_levels *p, int32_t previous_lowest)
{
    double pairs = (double)p->in->T * p->in->F;
    double scale = ldexp(1, 59 - ilogb(pairs));
    for (int32_t order = o->lowest_order; order <= p->reach; order++)
        o->by_order.items[order] = llrint(scale * pow(o->alpha, order - o->lowest_order));
    for (size_t i = 0; i < o->candidates.count && previous_lowest != o->lowest_order; i++)
        o->candidates.items[i].earlier_gain =
            (o->candidates.items[i].earlier_gain + pairs) / o->alpha * (1 + 1e-12) + pairs;
}

static bool weigh_levels(task *t, sum_objective *o, const pair_levels *p)
{
    o->by_order.count = 0;
    if (!array_extend(t, &o->by_order, (size_t)p->reach + 1) ||
        !array_reserve(t, &o->weights, p->sizes.count))
        return false;
    int32_t previous_lowest = o->lowest_order;
    for (o->lowest_order = 0; !pairs_near_order(p, o->lowest_order);)
        o->lowest_order++;
    if (o->alpha > 0)
        weigh_geometrically(o, p, previous_lowest);
    else if (!o->is_theta)
        weigh_lexicographically(o, p);
    for (int32_t level = -p->reach; level <= p->reach; level++) {
        int64_t up = o->by_order.items[order_above(level)];
        step_weights *w = &o->weights.items[level + p->reach];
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
    const step_weights *weights = o->weights.items + p->reach;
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
        int64_t refund = MAX(-(w.up + w.down), 0);
        both_sum += both[u] = w.up + w.down;
        own = (document_sums){own.gain + w.down, own.most + MAX(w.down, 0), own.refund + refund};
        class_sums[u].gain += documents * w.up;
        class_sums[u].most += documents * MAX(w.up, 0);
        class_sums[u].refund += documents * refund;
    }
    o->both_sums.items[g] = o->is_difference ? both_sum : 2 * own.gain;
    o->rest_sums.items[g] = own;
    o->most_of_rest = MAX(o->most_of_rest, o->is_difference ? own.most : own.gain);
    o->most_net_of_rest = MAX(o->most_net_of_rest, own.gain + own.refund);
}

static bool sum_weights(task *t, sum_objective *o, const pair_levels *p)
{
    size_t patterns = p->partition.patterns.count;
    size_t documents = (size_t)p->in->T + p->in->F;
    o->class_sums.count = 0;
    o->most_of_class = o->most_of_rest = 0;
    o->most_net_of_rest = INT64_MIN;
    if (!array_extend(t, &o->class_sums, p->in->T) || !array_reserve(t, &o->rest_sums, patterns) ||
        !array_reserve(t, &o->both_sums, patterns) ||
        !array_reserve(t, &o->both, patterns * p->in->T) ||
        !array_reserve(t, &o->columns, p->in->T) || !array_reserve(t, &o->rest_gains, documents) ||
        !array_reserve(t, &o->rest_refunds, documents))
        return false;
    for (size_t g = 0; g < patterns; g++)
        sum_pattern(o, p, g);
    for (document_sums *own = o->class_sums.items; own < o->class_sums.items + p->in->T; own++) {
        own->most = o->is_difference ? own->most : own->gain;
        o->most_of_class = MAX(o->most_of_class, own->most);
    }
    for (size_t v = p->in->T; v < documents; v++) {
        const document_sums *own = &o->rest_sums.items[p->partition.pattern_of.items[v]];
        o->rest_gains.items[v] = own->gain;
        o->rest_refunds.items[v] = own->refund;
    }
    return true;
}

/* Over the term's documents in the class, or over the others if those are fewer. */
static int64_t shared_weight(sum_objective *o, pair_levels *p, uint32_t term)
{
    size_t T = p->in->T;
    bool by_complement = 2 * (size_t)p->in->in_class.items[term] > T;
    pair_levels_look(p, term);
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

/* The term's gain; or, if that is below `needed`, perhaps only an upper bound that is too. */
static int64_t gain_of(sum_objective *o, pair_levels *p, uint32_t term, int64_t needed)
{
    id_span with = documents_with(p->in, term);
    size_t a = p->in->in_class.items[term];
    document_sums in_class = {0};
    for (size_t i = 0; i < a; i++) {
        document_sums own = o->class_sums.items[with.ids[i]];
        in_class = (document_sums){in_class.gain + own.gain, in_class.most + own.most,
                                   in_class.refund + own.refund};
    }
    int64_t b = (int64_t)(with.count - a);
    int64_t bound =
        MIN(in_class.most + b * o->most_of_rest, in_class.gain + b * o->most_net_of_rest);
    if (bound < needed)
        return bound;
    int64_t gain = in_class.gain;
    for (size_t i = a; i < with.count; i++)
        gain += o->rest_gains.items[with.ids[i]];
    if (gain + in_class.refund < needed)
        return gain + in_class.refund;
    int64_t refund = 0;
    for (size_t i = a; i < with.count && in_class.refund; i++)
        refund += o->rest_refunds.items[with.ids[i]];
    bound = gain + MIN(refund, in_class.refund);
    return bound < needed || !a || a == with.count ? bound : gain - shared_weight(o, p, term);
}

/* The term's gain in each order, from the pairs themselves. */
static bool count_moves(task *t, pair_levels *p, uint32_t term, sum_objective *o, size_t which)
{
    o->moves[which].count = 0;
    if (!array_extend(t, &o->moves[which], (size_t)p->reach + 1))
        return false;
    int64_t *moves = o->moves[which].items;
    pair_levels_look(p, term);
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
static bool wins_later(task *t, sum_objective *o, pair_levels *p, uint32_t term, uint32_t rival,
                       bool *wins)
{
    *wins = false;
    if (same_documents(p, term, rival))
        return true;
    if (!count_moves(t, p, term, o, 0) || !count_moves(t, p, rival, o, 1))
        return false;
    int32_t order = 0;
    while (order < p->reach && o->moves[0].items[order] == o->moves[1].items[order])
        order++;
    *wins = o->moves[0].items[order] > o->moves[1].items[order];
    return true;
}

static bool list_candidates(task *t, sum_objective *o, const pair_levels *p)
{
    if (!array_reserve(t, &o->candidates, p->order.count))
        return false;
    for (size_t i = p->order.count; i-- > o->candidates.count;) {
        uint32_t term = p->order.items[i];
        uint32_t a = p->in->in_class.items[term];
        candidate *c = &o->candidates.items[i];
        *c = (candidate){a, (uint32_t)documents_with(p->in, term).count - a, i, INFINITY};
        if (i + 1 < p->order.count && c[1].a == c->a && c[1].b == c->b)
            c->last_alike = c[1].last_alike;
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
        int64_t needed = best_gain + !o->is_cut_short;
        if (c->a * o->most_of_class + c->b * o->most_of_rest < needed) {
            i = c->last_alike;
            continue;
        }
        if (c->earlier_gain < (double)needed || p->order.items[i] == NO_ID)
            continue;
        uint32_t term = p->order.items[i];
        int64_t gain = gain_of(o, p, term, needed);
        if (is_submodular)
            c->earlier_gain = MIN(c->earlier_gain, (double)gain * (1 + 1e-15));
        bool wins = gain > best_gain;
        if (gain == best_gain && o->is_cut_short &&
            !wins_later(t, o, p, term, p->order.items[*best], &wins))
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
    for (int32_t level = 1; level <= p->reach; level++) {
        double below = (double)pairs_at(p, -level);
        sum += ((double)pairs_at(p, level) + (o->is_theta ? below : -below)) *
               (1 - pow(o->alpha, level));
    }
    return sum / ((double)p->in->T * p->in->F);
}

static bool choose_by_sum(task *t, const method *m, selector *s)
{
    sum_objective o = {.alpha = m->alpha,
                       .is_theta = m->family == &theta_diff_family,
                       .is_difference =
                           m->family == &phi_diff_family || m->family == &theta_diff_family};
    bool ok =
        choose_by_pairs(t, s, &(pair_objective){find_best, mean_over_pairs, &o, o.is_difference});
    void *arrays[] = {o.by_order.items,     o.weights.items,    o.class_sums.items,
                      o.rest_sums.items,    o.both.items,       o.both_sums.items,
                      o.columns.items,      o.candidates.items, o.rest_gains.items,
                      o.rest_refunds.items, o.moves[0].items,   o.moves[1].items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        release(arrays[i]);
    return ok;
}

static bool parse_alpha(task *t, slice argument, method *m)
{
    return slice_is(argument, "eps") ||
           (parse_real(argument, &m->alpha) && m->alpha > 0 && m->alpha < 1) ||
           fail_usage(t, "%s takes eps or a number between 0 and 1, not '%s'", m->family->name,
                      shown(argument).text);
}

#define MEANING "the objective so far, as a mean over pairs"

const method_family phi_family = {
    "pairs:phi",
    parse_alpha,
    choose_by_sum,
    true,
    MEANING,
    "pairs:phi:0.5",
    "pairs:phi:A maximises the sum of 1 - A^h over pairs; A may be eps",
    "Pushes apart the (class, rest) pairs of least Hamming distance h; favours stop words."};

const method_family phi_diff_family = {
    "pairs:phi-diff",
    parse_alpha,
    choose_by_sum,
    true,
    MEANING,
    "pairs:phi-diff:0.5",
    "pairs:phi-diff:A maximises the sum of sign(e)(1 - A^|e|); A may be eps",
    "Gives the class's document of each pair e more terms than the other; little noise."};

const method_family theta_diff_family = {"pairs:theta-diff",
                                         NULL,
                                         choose_by_sum,
                                         true,
                                         MEANING,
                                         "pairs:theta-diff",
                                         "the pairs with e other than 0",
                                         "As pairs:theta, for the Hamming difference."};
