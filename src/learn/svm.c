/* The linear SVM:  min  |w|^2 / 2 + sum of C_i loss(y_i w . x_i),  with the hinge or its square, by
 * dual coordinate descent (Hsieh, Chang, Lin, Keerthi and Sundararajan, 2008). */
#include "learn/dual.h"

#include <math.h>

typedef struct sweep {
    size_t active;         /* how many of the block's `order`, from its start, are visited */
    lanes highest, lowest; /* of the projected gradients in this pass */
    lanes gap;             /* between the primal and the dual objective, as this pass met them */
    lanes gain;            /* of the dual objective in this pass */
    lanes shrink_above;    /* an example at 0 whose gradient is above this is set aside */
} sweep;

/* Returns whether the example stays active. */
ALWAYS_INLINE bool update(dual_block *b, sweep *s, uint32_t i, bool is_squared)
{
    const dual_row *row = &b->rows[i];
    lanes zero = {0};
    lane_mask has_side = row->cost != 0;
    lanes cost = LANES_IF(has_side, row->cost * SIGNS_OF(row), LANES_OF(1));
    lanes ridge = is_squared ? 0.5F / cost : zero;
    lanes ceiling = is_squared ? LANES_OF(INFINITY) : cost;
    lanes gradient;
    dual_margins(b, i, &gradient);
    lanes shortfall = LANES_IF(has_side & (gradient < 1), 1 - gradient, zero);
    s->gap += cost * (is_squared ? shortfall * shortfall : shortfall) +
              row->alpha * (gradient - 1 + row->alpha * ridge / 2);
    gradient += row->alpha * ridge - 1;
    lane_mask at_floor = row->alpha == 0;
    lane_mask is_held =
        ~has_side | (at_floor & (gradient > 0)) | ((row->alpha == ceiling) & (gradient < 0));
    lane_mask may_move = has_side & ~(at_floor & (gradient > s->shrink_above));
    gradient = LANES_IF(is_held, zero, gradient);
    s->highest = LANES_MAX(s->highest, gradient);
    s->lowest = LANES_MIN(s->lowest, gradient);
    lanes alpha = row->alpha - gradient / (row->square + ridge);
    alpha = LANES_MAX(alpha, zero);
    alpha = LANES_MIN(alpha, ceiling);
    lanes step = alpha - row->alpha;
    s->gain -= step * (gradient + step * (row->square + ridge) / 2);
    dual_move(b, i, &alpha);
    return any_lane(&may_move);
}

ALWAYS_INLINE void run_sweep(dual_block *b, sweep *s)
{
    enum { LINE = 64, LINES_AHEAD = 8 };
    uint32_t *order = b->order.items;
    bool is_squared = b->params->loss == LOSS_SQUARED_HINGE;
    size_t kept = 0;
    for (size_t at = 0; at < s->active; at++) {
        /* The order is random, so the processor's own prefetching cannot follow it. */
        uint32_t later = order[MIN(at + 4, s->active - 1)];
        __builtin_prefetch(&b->data->rows[later]);
        __builtin_prefetch(&b->rows[later].alpha);
        __builtin_prefetch(&b->rows[later].own_square);
        const example *next = &b->data->rows[order[MIN(at + 2, s->active - 1)]];
        for (size_t i = 0; i < MIN(next->shared_count, LINES_AHEAD * LINE / 8); i += LINE / 8)
            __builtin_prefetch(next->x.entries + i);
        uint32_t i = order[at];
        if (update(b, s, i, is_squared)) {
            order[at] = order[kept];
            order[kept++] = i;
        }
    }
    s->active = kept;
}

MULTIVERSION(run_sweep, (dual_block * b, sweep *s), (b, s));

/* A problem is settled when its gradients are within the tolerance, or when the duality gap shows
 * that its objective is within the tolerance's square of the best. */
static bool solve_svm(task *t, dual_block *b)
{
    float tolerance = (float)b->params->tolerance;
    float small_gap =
        tolerance < 0.01F ? -INFINITY : tolerance * tolerance; /* a smaller gap is rounding noise */
    lanes objective = {0};
    sweep s = {.active = b->order.count, .shrink_above = LANES_OF(INFINITY)};
    for (size_t work = 0; work <= MOST_EPOCHS * b->order.count;) {
        if (!report_passes(t, (double)work / (double)(b->order.count + 1)))
            return false;
        work += s.active + 1;
        bool is_whole = s.active == b->order.count;
        s.highest = s.lowest = s.gap = s.gain = LANES_OF(0);
        shuffle_ids(&b->random, b->order.items, s.active);
        DISPATCH(t->job->kernels, run_sweep)(b, &s);
        objective += s.gain;
        lane_mask is_unsettled =
            (s.highest - s.lowest > tolerance) & ~(s.gap <= small_gap * objective);
        if (!any_lane(&is_unsettled) && is_whole)
            return true;
        /* Shrinking by less than a third saves less than the final pass over all examples costs. */
        if (!any_lane(&is_unsettled) || 3 * s.active > 2 * b->order.count)
            s.active = b->order.count;
        /* A loose tolerance forgives an example that was set aside too soon. */
        s.shrink_above =
            tolerance > 0.15F ? LANES_OF(0.02F) : LANES_MAX(s.highest, LANES_OF(0.05F));
    }
    b->stopped_early = true;
    return true;
}

static bool fit_svm(task *t, const examples *data, const learner_params *o, predictor *p)
{
    return o->multiclass == MULTICLASS_JOINT
               ? fit_joint_svm(t, data, o, p)
               : fit_dual(t, data, o, &(dual_solver){.solve = solve_svm}, p);
}

static const char *idle_settings(const learner_params *o)
{
    return o->multiclass == MULTICLASS_JOINT ? "loss" : "";
}

/* Wang and Manning's log-count ratio (2012), from the documents on each side that have a feature:
 * r = ln((p / |p|) / (q / |q|)), with alpha added to each count. */
static bool scale_by_count_ratios(task *t, dual_block *b)
{
    (void)t;
    const examples *data = b->data;
    lanes *sides[] = {memset(b->scales, 0, data->features * sizeof(lanes)), b->weights};
    double totals[2][LANES] = {{0}};
    for (const example *e = data->rows; e < data->rows + data->count; e++)
        for (size_t side = 0; side < 2; side++) {
            lanes is_on_side = {0};
            for (size_t lane = 0; lane < b->problem_count; lane++)
                if (signed_cost(&b->problems[lane], e) * (side ? -1.0F : 1.0F) > 0) {
                    is_on_side[lane] = e->weight;
                    totals[side][lane] += e->weight * (double)e->x.count;
                }
            lane_mask is_needed = is_on_side != 0;
            for (size_t i = 0; i < e->x.count && any_lane(&is_needed); i++)
                sides[side][e->x.entries[i].term] += is_on_side;
        }
    double alpha = b->params->alpha;
    double added = alpha * (double)data->features;
    for (size_t lane = 0; lane < b->problem_count; lane++) {
        double odds = (totals[1][lane] + added) / (totals[0][lane] + added);
        for (size_t f = 0; f < data->features; f++) {
            double ratio = log((sides[0][f][lane] + alpha) / (sides[1][f][lane] + alpha) * odds);
            b->scales[f][lane] = (float)(ratio * ratio);
            b->weights[f][lane] = 0;
        }
    }
    return true;
}

static bool fit_nbsvm(task *t, const examples *data, const learner_params *o, predictor *p)
{
    return fit_dual(t, data, o, &(dual_solver){scale_by_count_ratios, solve_svm}, p);
}

const learner svm_learner = {.name = "svm",
                             .fit = fit_svm,
                             .settings = "multiclass cost balance loss tolerance",
                             .traits = LEARNER_HAS_MARGIN | LEARNER_SPLITS_IN_TWO,
                             .slope = 3,
                             .idle_settings = idle_settings};

const learner nbsvm_learner = {.name = "nbsvm",
                               .fit = fit_nbsvm,
                               .settings = "multiclass cost balance loss tolerance alpha",
                               .weighting = "bnc",
                               .traits = LEARNER_HAS_MARGIN | LEARNER_SPLITS_IN_TWO,
                               .slope = 3};
