/* Rosenblatt's perceptron: each mistake adds its example to the weights. The averaged form (Freund
 * and Schapire, 1999) keeps the mean of the weights after each example of every epoch. */
#include "learn/dual.h"

static bool solve_perceptron(task *t, dual_block *b)
{
    /* By example: what to take off its alpha for the mean, since a late mistake counts for few
     * steps. */
    lanes *missed;
    if (!NEW(t, missed, b->data->count))
        return false;
    double steps = (double)b->params->epochs * (double)b->order.count;
    uint64_t step = 0;
    for (bool has_erred = true; has_erred && (double)step < steps;) {
        if (!report_progress(t, "training", step, (uint64_t)steps))
            return false;
        has_erred = false;
        shuffle_ids(&b->random, b->order.items, b->order.count);
        for (size_t at = 0; at < b->order.count; at++, step++) {
            uint32_t i = b->order.items[at];
            lanes margins;
            dual_margins(b, i, &margins);
            lane_mask is_wrong = (margins <= 0) & (b->rows[i].cost != 0);
            lanes mistakes = LANES_IF(is_wrong, LANES_OF(1), LANES_OF(0));
            lanes alpha = b->rows[i].alpha + mistakes;
            has_erred |= any_lane(&is_wrong);
            missed[i] += mistakes * (float)((double)step / steps);
            dual_move(b, i, &alpha);
        }
    }
    for (size_t i = 0; i < b->data->count && !b->params->no_averaging; i++)
        b->rows[i].alpha -= missed[i];
    release(missed);
    return true;
}

static bool fit_perceptron(task *t, const examples *data, const learner_params *o, predictor *p)
{
    return fit_dual(t, data, o, &(dual_solver){.solve = solve_perceptron}, p);
}

const learner perceptron_learner = {.name = "perceptron",
                                    .fit = fit_perceptron,
                                    .settings = "multiclass epochs no-averaging",
                                    .traits = LEARNER_SPLITS_IN_TWO | LEARNER_TAKES_NO_WEIGHTS,
                                    .slope = 3};
