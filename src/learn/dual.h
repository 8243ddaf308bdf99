/* Solves binary problems whose weights are a sum over the examples, w = sum of alpha_i y_i x_i, by
 * changing one alpha at a time. The bias is the weight of a feature that is always 1.
 *
 * Eight problems share each pass over the data, since fetching an example and its weights costs
 * more than the arithmetic. Threads take whole blocks of eight, so their number changes nothing. */
#pragma once

#include "base/random.h"
#include "learn/binary_problems.h"
#include "learn/lanes.h"

typedef struct dual_row {
    lanes alpha;
    lanes cost;   /* as signed_cost gives it */
    lanes square; /* x . x, with the bias's 1 */

    /* The part of `square` from features that no other example has. Their weights follow from this
     * example's alpha alone, so they are not stored while solving. */
    lanes own_square;
} dual_row;

typedef struct dual_block {
    const examples *data;
    const learner_params *params;
    const binary_problem *problems;
    size_t problem_count;
    lanes *weights, bias;
    lanes *scales; /* by feature: the square of a factor on it, for each problem; or NULL */
    dual_row *rows;
    id_array order; /* the examples that at least one problem trains on */
    random_stream random;
    bool stopped_early;
} dual_block;

typedef struct dual_solver {
    /* Optional. Fills `scales`. */
    bool (*scale)(task *t, dual_block *b);

    /* Leaves the final alphas in `rows`; the weights are then summed from them. */
    bool (*solve)(task *t, dual_block *b);
} dual_solver;

enum { MOST_EPOCHS = 1000 };

/* Makes a linear predictor, with an output for each binary problem. */
bool fit_dual(task *t, const examples *data, const learner_params *o, const dual_solver *solver,
              predictor *p);

#define SIGNS_OF(row) LANES_IF((row)->cost < 0, LANES_OF(-1), LANES_OF(1))

/* y (w . x + b) */
ALWAYS_INLINE void dual_margins(const dual_block *b, uint32_t i, lanes *margins)
{
    const example *e = &b->data->rows[i];
    const dual_row *row = &b->rows[i];
    lanes sum = b->bias;
    lanes_dot(b->weights, e->x.entries, e->shared_count, &sum);
    *margins = sum * SIGNS_OF(row) + row->alpha * row->own_square;
}

/* Gives the example new alphas, and updates the weights to match. */
ALWAYS_INLINE void dual_move(dual_block *b, uint32_t i, const lanes *alpha)
{
    const example *e = &b->data->rows[i];
    dual_row *row = &b->rows[i];
    lane_mask changed = *alpha != row->alpha;
    if (!any_lane(&changed))
        return;
    lanes step = (*alpha - row->alpha) * SIGNS_OF(row);
    row->alpha = *alpha;
    b->bias += step;
    lanes_add(b->weights, b->scales, e->x.entries, e->shared_count, &step);
}
