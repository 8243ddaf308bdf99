#include "learn/dual.h"

#include "base/threads.h"

#include <stdatomic.h>

typedef struct dual_fit {
    const examples *data;
    const learner_params *params;
    const dual_solver *solver;
    const binary_problem *problems;
    predictor *predictor;
    sparse_vector *columns; /* by problem */
    dual_block *blocks;     /* by worker */
    atomic_bool stopped_early;
} dual_fit;

static void add_squares(const dual_block *b, const matrix_entry *x, size_t count, lanes *sum)
{
    if (!b->scales)
        *sum += (float)squared_length((sparse_vector){x, count});
    for (size_t i = 0; b->scales && i < count; i++)
        *sum += b->scales[x[i].term] * (x[i].value * x[i].value);
}

static void open_rows(dual_block *b, bool has_squares)
{
    b->order.count = 0;
    for (uint32_t i = 0; i < b->data->count; i++) {
        const example *e = &b->data->rows[i];
        dual_row *row = &b->rows[i];
        __builtin_prefetch(b->data->rows[MIN(i + 16, b->data->count - 1)].classes);
        row->alpha = row->cost = LANES_OF(0);
        for (size_t lane = 0; lane < b->problem_count; lane++)
            row->cost[lane] = signed_cost(&b->problems[lane], e);
        lane_mask has_side = row->cost != 0;
        if (any_lane(&has_side))
            b->order.items[b->order.count++] = i;
        if (has_squares)
            continue;
        row->own_square = LANES_OF(0);
        add_squares(b, e->x.entries + e->shared_count, e->x.count - e->shared_count,
                    &row->own_square);
        row->square = row->own_square + 1;
        add_squares(b, e->x.entries, e->shared_count, &row->square);
    }
}

static bool open_block(task *t, const dual_fit *f, size_t first, dual_block *b)
{
    const examples *data = f->data;
    bool is_new = !b->rows;
    if (is_new && (!(b->weights = lanes_new(t, data->features)) || !NEW(t, b->rows, data->count) ||
                   !array_reserve(t, &b->order, data->count + 1) ||
                   (f->solver->scale && !(b->scales = lanes_new(t, data->features)))))
        return false;
    b->data = data;
    b->params = f->params;
    b->problems = f->problems + first;
    b->problem_count = MIN(f->predictor->outputs - first, LANES);
    b->bias = LANES_OF(0);
    b->random = random_branch((random_stream){t->job->seed}, first);
    if (f->solver->scale && !f->solver->scale(t, b))
        return false;
    open_rows(b, !is_new && !b->scales);
    return true;
}

/* Sums the weights from the alphas again, so that one without a support vector is exactly 0. */
ALWAYS_INLINE void sum_weights(dual_block *b)
{
    memset(b->weights, 0, b->data->shared_features * sizeof *b->weights);
    double bias[LANES] = {0};
    lanes gain = LANES_OF(1);
    for (size_t lane = 0; lane < b->problem_count; lane++)
        gain[lane] = b->problems[lane].gain;
    for (size_t i = 0; i < b->data->count; i++) {
        lanes step = b->rows[i].alpha * SIGNS_OF(&b->rows[i]) * gain;
        lane_mask is_support = step != 0;
        if (!any_lane(&is_support))
            continue;
        const sparse_vector *x = &b->data->rows[i].x;
        lanes_add(b->weights, b->scales, x->entries, x->count, &step);
        for (size_t lane = 0; lane < LANES; lane++)
            bias[lane] += step[lane];
    }
    for (size_t lane = 0; lane < LANES; lane++)
        b->bias[lane] = (float)(bias[lane] + (gain[lane] - 1));
}

MULTIVERSION(sum_weights, (dual_block * b), (b));

/* Moves each lane's weights into a sparse column, and leaves the block's weights at 0. */
static bool take_columns(task *t, dual_block *b, sparse_vector *columns)
{
    lane_mask counts_by_lane = {0};
    for (size_t f = 0; f < b->data->features; f++)
        counts_by_lane -= b->weights[f] != 0;
    size_t problems = b->problem_count; /* the other lanes are 0 */
    size_t total = 0;
    for (size_t lane = 0; lane < problems; lane++)
        total += (size_t)counts_by_lane[lane] + 1;
    matrix_entry *entries;
    matrix_entry *ends[LANES];
    if (!NEW(t, entries, total))
        return false;
    for (size_t lane = 0; lane < problems; entries += counts_by_lane[lane++] + 1) {
        ends[lane] = entries;
        columns[lane] = (sparse_vector){entries, (size_t)counts_by_lane[lane]};
    }
    for (uint32_t f = 0; f < b->data->features; f++) {
        lane_mask is_used = b->weights[f] != 0;
        if (!any_lane(&is_used))
            continue;
        for (size_t lane = 0; lane < problems; lane++) {
            *ends[lane] = (matrix_entry){f, b->weights[f][lane]};
            ends[lane] -= is_used[lane];
        }
        b->weights[f] = LANES_OF(0);
    }
    return true;
}

static bool fit_block(void *context, task *t, size_t worker, size_t block)
{
    dual_fit *f = context;
    dual_block *b = &f->blocks[worker];
    size_t first = block * LANES;
    if (!open_block(t, f, first, b) || !f->solver->solve(t, b))
        return false;
    if (b->stopped_early)
        f->stopped_early = true;
    DISPATCH(t->job->kernels, sum_weights)(b);
    for (size_t lane = 0; lane < b->problem_count; lane++)
        f->predictor->biases[first + lane] = b->bias[lane];
    return take_columns(t, b, f->columns + first);
}

bool fit_dual(task *t, const examples *data, const learner_params *o, const dual_solver *solver,
              predictor *p)
{
    dual_fit f = {.data = data, .params = o, .solver = solver, .predictor = p};
    if (!(f.problems = plan_binary_problems(t, data, o, p)) || !NEW(t, f.columns, p->outputs) ||
        !NEW(t, f.blocks, t->threads) ||
        !parallel_for(t, "training", (p->outputs + LANES - 1) / LANES, fit_block, &f))
        return false;
    p->stopped_early = f.stopped_early;
    return linear_predictor_make(t, p, f.columns, NULL, NULL);
}
