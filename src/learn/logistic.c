/* Logistic regression:  min  |w|^2 / 2 + sum of C_i ln(1 + exp(-y_i w . x_i)),  by dual coordinate
 * descent (Yu, Huang and Lin, 2011). */
#include "learn/dual.h"

#include <math.h>

/* The best alpha is C / (1 + exp(-z)), where  z + margin + square (alpha - old alpha) = 0.  The
 * left side rises with z, so Newton's steps are kept within a bracket. */
static double solve_for_logit(double z, double margin, double square, double cost, double old)
{
    double low = -margin - square * (cost - old);
    double high = -margin + square * old;
    z = fmin(fmax(z, low), high);
    for (int i = 0; i < 100; i++) {
        double share = 1 / (1 + exp(-z));
        double excess = z + margin + square * (cost * share - old);
        *(excess > 0 ? &high : &low) = z;
        double step = excess / (1 + square * cost * share * (1 - share));
        bool is_inside = z - step >= low && z - step <= high;
        if (fabs(step) < 1e-4)
            return z - step;
        z = is_inside && i < 8 ? z - step : (low + high) / 2;
    }
    return z;
}

/* Returns the largest gradient. `logits` hold the alphas as logits, which keep their precision
 * near 0 and C. */
static double run_sweep(dual_block *b, lanes *logits)
{
    double largest = 0;
    for (size_t at = 0; at < b->order.count; at++) {
        uint32_t i = b->order.items[at];
        const dual_row *row = &b->rows[i];
        lanes margins;
        lanes alpha = row->alpha;
        dual_margins(b, i, &margins);
        for (size_t lane = 0; lane < b->problem_count; lane++) {
            double cost = fabsf(row->cost[lane]);
            if (cost == 0)
                continue;
            largest = fmax(largest, fabsf(logits[i][lane] + margins[lane]));
            double z = solve_for_logit(logits[i][lane], margins[lane], row->square[lane], cost,
                                       alpha[lane]);
            logits[i][lane] = (float)z;
            alpha[lane] = z < -60 ? 0 : (float)(cost / (1 + exp(-z)));
        }
        dual_move(b, i, &alpha);
    }
    return largest;
}

static bool solve_logistic(task *t, dual_block *b)
{
    lanes *logits;
    if (!NEW(t, logits, b->data->count))
        return false;
    bool is_settled = false;
    for (size_t epoch = 0; epoch < MOST_EPOCHS && !is_settled; epoch++) {
        if (!report_passes(t, (double)epoch))
            return false;
        shuffle_ids(&b->random, b->order.items, b->order.count);
        is_settled = run_sweep(b, logits) <= b->params->tolerance && epoch;
    }
    b->stopped_early |= !is_settled;
    release(logits);
    return true;
}

static bool fit_logistic(task *t, const examples *data, const learner_params *o, predictor *p)
{
    return o->penalty == PENALTY_L1
               ? fit_sparse_logistic(t, data, o, p)
               : fit_dual(t, data, o, &(dual_solver){.solve = solve_logistic}, p);
}

static void set_defaults(learner_params *o)
{
    default_to(&o->cost, 10);
}

const learner logistic_learner = {.name = "logistic",
                                  .fit = fit_logistic,
                                  .settings = "multiclass cost balance penalty tolerance",
                                  .set_defaults = set_defaults,
                                  .traits = LEARNER_SPLITS_IN_TWO,
                                  .slope = 1};
