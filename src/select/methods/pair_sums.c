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
    bool is_theta;

    ARRAY(int64_t) by_order;     /* the weight of a step of each order; see order_above */
    ARRAY(step_weights) weights; /* by level, from -max_level on */
    bool is_truncated;           /* eps: the weights ran out before the levels did */
    int32_t lowest_order;

    ARRAY(document_sums) row_sums, column_sums;
    ARRAY(int64_t) gains, max_gains, bonuses; /* by document: those of its row or column */
    int64_t total;                            /* of the class's gains */
    int64_t class_max, rest_max;              /* the largest max_gain on each side */
    int64_t rest_net_max;                     /* the largest gain + bonus */

    int64_t cap;
    ARRAY(int64_t) excess; /* by term, or empty: see cap_heavy_documents */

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
    if (!p->is_difference)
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
        if (!p->is_difference)
            *w = (step_weights){up, up};
        else if (o->is_theta)
            *w = (step_weights){(level == 0) - (level == -1), (level == 0) - (level == 1)};
        else
            *w = (step_weights){up, -o->by_order.items[order_above(level - 1)]};
    }
    return true;
}

/* The inner loops take this many rows at once, which share the loads of their columns. */
enum { ROWS_AT_ONCE = 4 };

/* Both steps of a distance are alike, and none loses. A row past the last counts as empty. */
static void sum_distances(sum_objective *o, const pair_levels *p, size_t first)
{
    const int32_t *levels[ROWS_AT_ONCE];
    int64_t documents[ROWS_AT_ONCE];
    int64_t gains[ROWS_AT_ONCE] = {0};
    for (size_t i = 0; i < ROWS_AT_ONCE; i++) {
        levels[i] = levels_of(p, MIN(first + i, p->rows.count - 1));
        documents[i] = first + i < p->rows.count ? p->rows.sizes[first + i] : 0;
    }
    const int64_t *weights = o->by_order.items;
    document_sums *columns = o->column_sums.items;
    for (size_t u = 0, T = p->in->T; u < T; u++) {
        int64_t sum = columns[u].gain;
        for (size_t i = 0; i < ROWS_AT_ONCE; i++) {
            gains[i] += weights[levels[i][u]];
            sum += documents[i] * weights[levels[i][u]];
        }
        columns[u].gain = columns[u].max_gain = sum;
    }
    for (size_t i = 0; i < ROWS_AT_ONCE; i++)
        o->row_sums.items[first + i] = (document_sums){gains[i], gains[i], 0};
}

static void add_step(document_sums *sums, int64_t pairs, int64_t weight, int64_t bonus)
{
    sums->gain += pairs * weight;
    sums->max_gain += pairs * MAX(weight, 0);
    sums->bonus += pairs * bonus;
}

static document_sums sum_differences(sum_objective *o, const pair_levels *p, size_t row)
{
    document_sums own = {0};
    for (size_t column = 0; column < p->columns.count; column++) {
        step_weights w = o->weights.items[p->max_level + levels_of(p, row)[column]];
        int64_t bonus = MAX(-(w.up + w.down), 0);
        add_step(&own, p->columns.sizes[column], w.down, bonus);
        add_step(&o->column_sums.items[column], p->rows.sizes[row], w.up, bonus);
    }
    return own;
}

static bool sum_weights(task *t, sum_objective *o, const pair_levels *p)
{
    size_t documents = (size_t)p->in->T + p->in->F;
    o->column_sums.count = o->excess.count = 0;
    o->class_max = o->rest_max = o->total = 0;
    o->rest_net_max = INT64_MIN;
    if (!array_extend(t, &o->column_sums, p->columns.count) ||
        !array_reserve(t, &o->row_sums, p->rows.count + ROWS_AT_ONCE) ||
        !array_reserve(t, &o->gains, documents) || !array_reserve(t, &o->max_gains, p->in->T) ||
        !array_reserve(t, &o->bonuses, documents))
        return false;
    for (size_t row = 0; row < p->rows.count && !p->is_difference; row += ROWS_AT_ONCE)
        sum_distances(o, p, row);
    for (size_t row = 0; row < p->rows.count; row++) {
        if (!p->rows.sizes[row])
            continue;
        if (p->is_difference)
            o->row_sums.items[row] = sum_differences(o, p, row);
        document_sums own = o->row_sums.items[row];
        o->rest_max = MAX(o->rest_max, own.max_gain);
        o->rest_net_max = MAX(o->rest_net_max, own.gain + own.bonus);
    }
    for (size_t u = 0; u < p->in->T; u++) {
        document_sums own = o->column_sums.items[p->line_of[u]];
        o->total += o->gains.items[u] = own.gain;
        o->bonuses.items[u] = own.bonus;
        o->max_gains.items[u] = own.max_gain;
        o->class_max = MAX(o->class_max, o->max_gains.items[u]);
    }
    for (size_t v = p->in->T; v < documents; v++) {
        o->gains.items[v] = o->row_sums.items[p->line_of[v]].gain;
        o->bonuses.items[v] = o->row_sums.items[p->line_of[v]].bonus;
    }
    return true;
}

/* The AxB sum for the loaded term. It runs over A, or over the rest of the class if that is less.
 */
static int64_t shared_distances(const sum_objective *o, pair_levels *p)
{
    bool by_complement = 2 * p->columns.touched.count > p->in->T;
    id_span columns = by_complement ? pair_levels_other_columns(p)
                                    : (id_span){p->columns.touched.items, p->columns.touched.count};
    const id_array *rows = &p->rows.touched;
    const int64_t *weights = o->by_order.items;
    int64_t total = 0;
    for (size_t first = 0; first < rows->count; first += ROWS_AT_ONCE) {
        const int32_t *levels[ROWS_AT_ONCE];
        int64_t sums[ROWS_AT_ONCE] = {0};
        for (size_t i = 0; i < ROWS_AT_ONCE; i++)
            levels[i] = p->levels + (size_t)rows->items[MIN(first + i, rows->count - 1)] * p->in->T;
        for (size_t c = 0; c < columns.count; c++)
            for (size_t i = 0; i < ROWS_AT_ONCE; i++)
                sums[i] += weights[levels[i][columns.ids[c]]];
        for (size_t i = 0; i < ROWS_AT_ONCE && first + i < rows->count; i++) {
            uint32_t row = rows->items[first + i];
            total += p->rows.with[row] *
                     (by_complement ? o->row_sums.items[row].gain - sums[i] : sums[i]);
        }
    }
    return 2 * total;
}

static int64_t shared_differences(const sum_objective *o, const pair_levels *p)
{
    const step_weights *weights = o->weights.items + p->max_level;
    int64_t total = 0;
    for (size_t i = 0; i < p->rows.touched.count; i++) {
        uint32_t row = p->rows.touched.items[i];
        for (size_t j = 0; j < p->columns.touched.count; j++) {
            uint32_t column = p->columns.touched.items[j];
            step_weights w = weights[levels_of(p, row)[column]];
            total += (int64_t)p->rows.with[row] * p->columns.with[column] * (w.up + w.down);
        }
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
        in_class.gain += o->gains.items[with.ids[i]];
        in_class.max_gain += o->max_gains.items[with.ids[i]];
        in_class.bonus += o->bonuses.items[with.ids[i]];
    }
    int64_t b = (int64_t)(with.count - a);
    int64_t bound = MIN(in_class.max_gain + b * o->rest_max, in_class.gain + b * o->rest_net_max);
    if (bound < needed)
        return bound;
    int64_t gain = in_class.gain;
    for (size_t i = a; i < with.count; i++)
        gain += o->gains.items[with.ids[i]];
    if (gain + in_class.bonus < needed)
        return gain + in_class.bonus;
    int64_t bonus = 0;
    for (size_t i = a; i < with.count && in_class.bonus; i++)
        bonus += o->bonuses.items[with.ids[i]];
    bound = gain + MIN(bonus, in_class.bonus);
    if (!p->is_difference) /* the same sums over the documents that lack the term */
        bound = MIN(bound, 2 * o->total - gain);
    if (bound < needed || !a || !b)
        return bound;
    pair_levels_load_term(p, term);
    return gain - (p->is_difference ? shared_differences(o, p) : shared_distances(o, p));
}

static int64_t max_gain_of(const sum_objective *o, const pair_levels *p, uint32_t d)
{
    return (d < p->in->T ? o->column_sums.items : o->row_sums.items)[p->line_of[d]].max_gain;
}

/* If a few documents hold most of the weight, class_max and rest_max are poor bounds. This caps
 * them, and gives each term the sum of what its documents have above the cap. */
static bool cap_heavy_documents(task *t, sum_objective *o, const pair_levels *p, int64_t cap)
{
    uint32_t documents = p->in->T + p->in->F;
    size_t entries = 0;
    for (uint32_t d = 0; d < documents; d++)
        entries += max_gain_of(o, p, d) > cap ? terms_of(p->in, d).count : 0;
    if (entries > p->in->rows.ids.count / 4)
        return true;
    if (!array_extend(t, &o->excess, p->in->in_class.count))
        return false;
    int64_t *excess = o->excess.items;
    for (uint32_t d = 0; d < documents; d++) {
        int64_t above = max_gain_of(o, p, d) - cap;
        id_span terms = terms_of(p->in, d);
        for (size_t i = 0; above > 0 && i < terms.count; i++)
            excess[terms.ids[i]] += above;
    }
    o->cap = cap;
    return true;
}

static bool is_ruled_out_by_cap(const sum_objective *o, side_counts n, uint32_t term,
                                int64_t needed)
{
    return o->excess.count && o->excess.items[term] + n.a * MIN(o->class_max, o->cap) +
                                      n.b * MIN(o->rest_max, o->cap) <
                                  needed;
}

/* Fills o->moves[which] with the term's exact gain in each order, by visiting all pairs. */
static bool count_moves(task *t, pair_levels *p, uint32_t term, sum_objective *o, size_t which)
{
    o->moves[which].count = 0;
    if (!array_extend(t, &o->moves[which], (size_t)p->max_level + 1))
        return false;
    int64_t *moves = o->moves[which].items;
    pair_levels_load_term(p, term);
    for (size_t row = 0; row < p->rows.count; row++) {
        int64_t with = p->rows.with[row];
        int64_t without = p->rows.sizes[row] - with;
        const int32_t *levels = levels_of(p, row);
        for (size_t c = 0; c < p->columns.count; c++) {
            int64_t u_alone = without * p->columns.with[c];
            int64_t v_alone = with * (p->columns.sizes[c] - p->columns.with[c]);
            if (u_alone)
                moves[order_above(levels[c])] += u_alone;
            if (v_alone)
                moves[order_above(levels[c] - p->is_difference)] += v_alone * rest_step(p);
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
    enum { TRIES_BEFORE_CAP = 64, CAP_SHARE = 128 };
    sum_objective *o = state;
    bool is_submodular = !p->is_difference && o->alpha > 0;
    if (!list_candidates(t, o, p) || !weigh_levels(t, o, p) || !sum_weights(t, o, p))
        return false;
    int64_t best_gain = INT64_MIN;
    for (size_t i = 0, tried = 0; i < p->order.count; i++) {
        candidate *c = &o->candidates.items[i];
        int64_t needed = best_gain + !o->is_truncated;
        if (c->counts.a * o->class_max + c->counts.b * o->rest_max < needed) {
            i = c->run_end;
            continue;
        }
        uint32_t term = p->order.items[i];
        if (c->earlier_gain < (double)needed || term == NO_ID ||
            is_ruled_out_by_cap(o, c->counts, term, needed))
            continue;
        if (++tried == TRIES_BEFORE_CAP && !cap_heavy_documents(t, o, p, best_gain / CAP_SHARE))
            return false;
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
    bool is_difference = o.is_theta || m->family == family_named("pairs:phi-diff");
    return choose_by_pairs(t, s, &(pair_objective){find_best, mean_over_pairs, &o, is_difference});
}

bool parse_alpha(task *t, slice argument, method *m)
{
    return slice_is(argument, "eps") ||
           (parse_real(argument, &m->alpha) && m->alpha > 0 && m->alpha < 1) ||
           fail_usage(t, "%s takes eps or a number between 0 and 1, not '%s'", m->family->name,
                      shown(argument).text);
}
