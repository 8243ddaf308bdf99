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
} document_sums;

/* Neighbours in pair_levels.order that have the same counts. */
typedef struct candidate_run {
    side_counts counts;
    size_t start, end;
} candidate_run;

typedef struct sum_objective {
    double alpha; /* 0 for eps and theta */
    bool is_theta;

    ARRAY(int64_t) by_order;     /* the weight of a step of each order; see order_above */
    ARRAY(step_weights) weights; /* by level, from -max_level on */
    bool is_truncated;           /* eps: the weights ran out before the levels did */
    int32_t lowest_order;

    ARRAY(document_sums) row_sums, column_sums;
    ARRAY(int64_t) gains; /* by document: that of its line; for the difference, scratch by row */
    int64_t total;        /* of the class's gains */
    int64_t class_max, rest_max; /* the largest max_gain on each side */

    /* See cap_heavy_documents. */
    int64_t cap;
    id_array heavy;
    ARRAY(int64_t) excess; /* by term, or empty */

    ARRAY(candidate_run) runs;
    ARRAY(double) earlier_gains; /* by candidate: upper bounds, where the objective is submodular */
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
    double *gains = o->earlier_gains.items;
    double factor = 1 / o->alpha * (1 + 1e-12);
    for (size_t i = 0; i < o->earlier_gains.count && previous_lowest != o->lowest_order; i++)
        gains[i] = (gains[i] + pairs) * factor + pairs;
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

/* Both steps of a distance are alike, and none loses. */
static void sum_distances(sum_objective *o, const pair_levels *p)
{
    const int64_t *weights = o->by_order.items;
    size_t T = p->in->T;
    for (size_t first = 0; first < p->rows.count; first += ROWS_AT_ONCE) {
        const int32_t *levels[ROWS_AT_ONCE];
        int64_t gains[ROWS_AT_ONCE] = {0};
        for (size_t i = 0; i < ROWS_AT_ONCE; i++)
            levels[i] = p->levels + MIN(first + i, p->rows.count - 1) * T;
        for (size_t u = 0; u < T; u++)
            for (size_t i = 0; i < ROWS_AT_ONCE; i++)
                gains[i] += weights[levels[i][u]];
        for (size_t i = 0; i < ROWS_AT_ONCE; i++)
            o->row_sums.items[first + i] = (document_sums){gains[i], gains[i]};
    }
    for (size_t u = 0; u < T; u++) {
        int64_t gain = 0;
        for (size_t level = (size_t)o->lowest_order; level <= p->top_distance; level++)
            gain += weights[level] * column_pairs_at(p, u, level);
        o->column_sums.items[u] = (document_sums){gain, gain};
    }
}

static void add_step(document_sums *sums, int64_t pairs, int64_t weight)
{
    sums->gain += pairs * weight;
    sums->max_gain += pairs * MAX(weight, 0);
}

static void sum_differences(sum_objective *o, const pair_levels *p)
{
    for (size_t row = 0; row < p->rows.count; row++)
        for (size_t column = 0; column < p->columns.count && p->rows.sizes[row]; column++) {
            step_weights w = o->weights.items[p->max_level + levels_of(p, row)[column]];
            add_step(&o->row_sums.items[row], p->columns.sizes[column], w.down);
            add_step(&o->column_sums.items[column], p->rows.sizes[row], w.up);
        }
}

static bool sum_weights(task *t, sum_objective *o, const pair_levels *p)
{
    size_t documents = (size_t)p->in->T + p->in->F;
    o->row_sums.count = o->column_sums.count = o->excess.count = 0;
    o->class_max = o->rest_max = o->total = 0;
    if (!array_extend(t, &o->column_sums, p->columns.count) ||
        !array_extend(t, &o->row_sums, p->rows.count + ROWS_AT_ONCE) ||
        !array_reserve(t, &o->gains, MAX(documents, p->rows.count)))
        return false;
    (p->is_difference ? sum_differences : sum_distances)(o, p);
    for (size_t row = 0; row < p->rows.count; row++)
        o->rest_max = MAX(o->rest_max, o->row_sums.items[row].max_gain);
    for (size_t u = 0; u < p->in->T; u++) {
        document_sums own = o->column_sums.items[p->line_of[u]];
        o->total += own.gain;
        o->class_max = MAX(o->class_max, own.max_gain);
    }
    for (size_t v = p->in->T; v < documents && !p->is_difference; v++)
        o->gains.items[v] = o->row_sums.items[p->line_of[v]].gain;
    return true;
}

/* The AxB sum for the loaded term. It runs over A, or over the class's others if they are fewer. */
static int64_t shared_distances(const sum_objective *o, pair_levels *p)
{
    bool by_complement = 2 * p->columns.touched.count > p->in->T;
    id_span columns = by_complement ? untouched_lines(p, &p->columns) : touched_lines(&p->columns);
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

/* These three give the gain of a term, or an upper bound on it if that is below `needed`. `gain`
 * is the sum over A. */
static int64_t distance_gain(sum_objective *o, pair_levels *p, uint32_t term, int64_t gain,
                             int64_t needed)
{
    id_span with = documents_with(p->in, term);
    size_t a = p->in->in_class.items[term];
    for (size_t i = a; i < with.count; i++)
        gain += o->gains.items[with.ids[i]];
    /* The documents without the term separate the same pairs, so their sums are a bound too. */
    int64_t bound = MIN(gain, 2 * o->total - gain);
    if (bound < needed || !a || a == with.count)
        return bound;
    pair_levels_load_term(p, term);
    return gain - shared_distances(o, p);
}

/* There are few rows, so this finds what a document of B adds in each, with its part of AxB. */
static int64_t difference_gain(sum_objective *o, const pair_levels *p, uint32_t term, int64_t gain,
                               int64_t needed)
{
    id_span with = documents_with(p->in, term);
    size_t a = p->in->in_class.items[term];
    int64_t most = INT64_MIN;
    for (size_t row = 0; row < p->rows.count; row++) {
        if (!p->rows.sizes[row])
            continue;
        const step_weights *weights = o->weights.items + p->max_level - row; /* by column */
        int64_t own = o->row_sums.items[row].gain;
        for (size_t i = 0; i < a; i++)
            own -= weights[p->line_of[with.ids[i]]].up + weights[p->line_of[with.ids[i]]].down;
        o->gains.items[row] = own;
        most = MAX(most, own);
    }
    int64_t bound = gain + (int64_t)(with.count - a) * most;
    if (bound < needed)
        return bound;
    for (size_t i = a; i < with.count; i++)
        gain += o->gains.items[p->line_of[with.ids[i]]];
    return gain;
}

static int64_t gain_of(sum_objective *o, pair_levels *p, uint32_t term, int64_t needed)
{
    id_span with = documents_with(p->in, term);
    size_t a = p->in->in_class.items[term];
    document_sums in_class = {0};
    for (size_t i = 0; i < a; i++) {
        in_class.gain += o->column_sums.items[p->line_of[with.ids[i]]].gain;
        in_class.max_gain += o->column_sums.items[p->line_of[with.ids[i]]].max_gain;
    }
    int64_t bound = in_class.max_gain + (int64_t)(with.count - a) * o->rest_max;
    return bound < needed     ? bound
           : p->is_difference ? difference_gain(o, p, term, in_class.gain, needed)
                              : distance_gain(o, p, term, in_class.gain, needed);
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
    if (!array_reserve(t, &o->heavy, documents))
        return false;
    uint32_t *heavy = o->heavy.items;
    size_t count = 0;
    for (uint32_t d = 0; d < documents; d++) {
        heavy[count] = d;
        count += max_gain_of(o, p, d) > cap;
    }
    if (count > documents / 4)
        return true;
    if (!array_extend(t, &o->excess, p->in->in_class.count))
        return false;
    int64_t *excess = o->excess.items;
    for (size_t i = 0; i < count; i++) {
        int64_t above = max_gain_of(o, p, heavy[i]) - cap;
        id_span terms = terms_of(p->in, heavy[i]);
        for (size_t j = 0; j < terms.count; j++)
            excess[terms.ids[j]] += above;
    }
    o->cap = cap;
    return true;
}

static bool is_ruled_out_by_cap(const sum_objective *o, side_counts n, uint32_t term,
                                int64_t needed)
{
    int64_t capped = n.a * MIN(o->class_max, o->cap) + n.b * MIN(o->rest_max, o->cap);
    return o->excess.count && o->excess.items[term] + capped < needed;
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

static bool list_runs(task *t, sum_objective *o, const pair_levels *p)
{
    for (size_t i = 0; i < p->order.count;) {
        candidate_run run = {side_counts_of(p->in, p->order.items[i]), i, 0};
        for (i++; i < p->order.count; i++) {
            side_counts n = side_counts_of(p->in, p->order.items[i]);
            if (n.a != run.counts.a || n.b != run.counts.b)
                break;
        }
        run.end = i;
        if (!array_push(t, &o->runs, run))
            return false;
    }
    return true;
}

typedef struct best_term {
    size_t index, tried;
    int64_t gain;
} best_term;

static int64_t gain_needed(const sum_objective *o, const best_term *best)
{
    return best->gain + !o->is_truncated;
}

static bool try_candidate(task *t, sum_objective *o, pair_levels *p, size_t index, best_term *best)
{
    enum { TRIES_BEFORE_CAP = 64, CAP_SHARE = 128 };
    if (++best->tried == TRIES_BEFORE_CAP && !cap_heavy_documents(t, o, p, best->gain / CAP_SHARE))
        return false;
    uint32_t term = p->order.items[index];
    int64_t gain = gain_of(o, p, term, gain_needed(o, best));
    if (!p->is_difference && o->alpha > 0) {
        while (o->earlier_gains.count <= index)
            if (!array_push(t, &o->earlier_gains, INFINITY))
                return false;
        double *earlier = &o->earlier_gains.items[index];
        *earlier = MIN(*earlier, (double)gain * (1 + 1e-15));
    }
    bool wins = gain > best->gain;
    if (gain == best->gain && o->is_truncated &&
        !break_tie(t, o, p, term, p->order.items[best->index], &wins))
        return false;
    if (wins)
        *best = (best_term){index, best->tried, gain};
    return true;
}

static bool find_best(task *t, void *state, pair_levels *p, size_t *index)
{
    sum_objective *o = state;
    if ((!o->runs.count && !list_runs(t, o, p)) || !weigh_levels(t, o, p) || !sum_weights(t, o, p))
        return false;
    best_term best = {.gain = INT64_MIN};
    for (const candidate_run *run = o->runs.items; run < o->runs.items + o->runs.count; run++) {
        int64_t bound = run->counts.a * o->class_max + run->counts.b * o->rest_max;
        for (size_t i = run->start; bound >= gain_needed(o, &best) && i < run->end; i++) {
            int64_t needed = gain_needed(o, &best);
            uint32_t term = p->order.items[i];
            if (term != NO_ID && !is_ruled_out_by_cap(o, run->counts, term, needed) &&
                (i >= o->earlier_gains.count || o->earlier_gains.items[i] >= (double)needed) &&
                !try_candidate(t, o, p, i, &best))
                return false;
        }
    }
    *index = best.index;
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
