/* Crammer and Singer's multi-class SVM (2001):
 *     min  sum of |w_c|^2 / 2 + sum of C_i max over c of ([c is not y_i] + (w_c - w_y_i) . x_i),
 * by solving for one example's alphas at a time (Keerthi, Sundararajan, Chang, Hsieh and Lin,
 * 2008). They sum to 0; that of the true class is at most C, and the others at most 0. */
#include "learn/dual.h"

#include <math.h>

typedef struct joint {
    const examples *data;
    size_t classes;
    float *weights; /* by feature, then class; the bias is the last feature */
    float *alphas;  /* by example, then class */
    double *costs;  /* by class */
    float *gradients;
    double *targets;
} joint;

static void add_example(joint *j, const example *e, size_t class, float step)
{
    for (size_t i = 0; i < e->x.count; i++)
        j->weights[e->x.entries[i].term * j->classes + class] += step * e->x.entries[i].value;
    j->weights[j->data->features * j->classes + class] += step;
}

static void find_gradients(joint *j, const example *e)
{
    float *restrict gradients = j->gradients;
    size_t classes = j->classes;
    for (size_t c = 0; c < classes; c++)
        gradients[c] = j->weights[j->data->features * classes + c] + (float)(c != e->classes[0]);
    for (size_t i = 0; i < e->x.count; i++) {
        const float *weights = j->weights + e->x.entries[i].term * classes;
        for (size_t c = 0; c < classes; c++)
            gradients[c] += weights[c] * e->x.entries[i].value;
    }
}

/* Projects on the simplex (Michelot, 1986): the level that the targets above it exceed by `total`
 * in all. */
static double simplex_threshold(const double *targets, size_t count, double total)
{
    double level = -INFINITY;
    for (size_t above = count + 1;;) {
        double sum = 0;
        size_t now_above = 0;
        for (size_t c = 0; c < count; c++)
            if (targets[c] > level) {
                sum += targets[c];
                now_above++;
            }
        if (now_above >= above || !now_above)
            return level;
        above = now_above;
        level = (sum - total) / (double)above;
    }
}

/* Returns how far the example was from optimal. */
static double update(joint *j, uint32_t i)
{
    const example *e = &j->data->rows[i];
    float *alphas = j->alphas + i * j->classes;
    uint32_t y = e->classes[0];
    double cost = j->costs[y] * e->weight;
    double square = squared_length(e->x) + 1;
    double highest = -INFINITY;
    double lowest = INFINITY;
    find_gradients(j, e);
    for (size_t c = 0; c < j->classes; c++) {
        double ceiling = c == y ? cost : 0;
        highest = fmax(highest, j->gradients[c]);
        if (alphas[c] < (float)ceiling)
            lowest = fmin(lowest, j->gradients[c]);
        j->targets[c] = j->gradients[c] / square + ceiling - alphas[c];
    }
    if (!(highest > lowest))
        return 0;
    double level = simplex_threshold(j->targets, j->classes, cost);
    for (size_t c = 0; c < j->classes; c++) {
        float alpha = (float)((c == y ? cost : 0) - fmax(j->targets[c] - level, 0));
        if (alpha != alphas[c])
            add_example(j, e, c, alpha - alphas[c]);
        alphas[c] = alpha;
    }
    return highest - lowest;
}

/* Shrinks: between passes over all examples, it visits only those that were far from optimal. */
static bool solve(task *t, joint *j, const learner_params *o, bool *stopped_early)
{
    size_t count = j->data->count;
    random_stream random = {t->job->seed};
    uint32_t *order;
    if (!NEW(t, order, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        order[i] = i;
    for (size_t active = count, work = 0; work < MOST_EPOCHS * count; work += active) {
        if (!report_passes(t, (double)work / (double)count))
            return false;
        shuffle_ids(&random, order, active);
        size_t kept = 0;
        double largest = 0;
        for (size_t at = 0; at < active; at++) {
            uint32_t i = order[at];
            double violation = update(j, i);
            largest = fmax(largest, violation);
            if (violation > 0) {
                order[at] = order[kept];
                order[kept++] = i;
            }
        }
        if (largest <= o->tolerance && active == count)
            return true;
        active = largest <= o->tolerance ? count : kept;
    }
    *stopped_early = true;
    return true;
}

/* The weights are summed anew, so that those without a support vector are exactly 0. */
static bool take_weights(task *t, joint *j, predictor *p)
{
    size_t features = j->data->features;
    memset(j->weights, 0, (features + 1) * j->classes * sizeof *j->weights);
    for (size_t i = 0; i < j->data->count; i++)
        for (size_t c = 0; c < j->classes; c++)
            if (j->alphas[i * j->classes + c] != 0)
                add_example(j, &j->data->rows[i], c, j->alphas[i * j->classes + c]);
    sparse_vector *columns;
    if (!NEW(t, columns, j->classes))
        return false;
    for (size_t c = 0; c < j->classes; c++) {
        entry_array column = {0};
        for (uint32_t f = 0; f < features; f++)
            if (j->weights[f * j->classes + c] != 0 &&
                !array_push(t, &column, (matrix_entry){f, j->weights[f * j->classes + c]}))
                return false;
        columns[c] = vector_of(&column);
        p->biases[c] = j->weights[features * j->classes + c];
    }
    return linear_predictor_make(t, p, columns, NULL, NULL);
}

bool fit_joint_svm(task *t, const examples *data, const learner_params *o, predictor *p)
{
    size_t classes = data->classes;
    joint j = {.data = data, .classes = classes};
    if (!predictor_begin(t, p, data->features, classes, false) ||
        !NEW(t, j.weights, (data->features + 1) * classes) ||
        !NEW(t, j.alphas, data->count * classes) || !NEW(t, j.costs, classes) ||
        !NEW(t, j.gradients, classes) || !NEW(t, j.targets, classes))
        return false;
    double usual_size = data->total_weight / (double)classes;
    for (size_t c = 0; c < classes; c++)
        j.costs[c] = o->cost * pow(usual_size / weight_or(data->class_weights[c], 1), o->balance);
    return solve(t, &j, o, &p->stopped_early) && take_weights(t, &j, p);
}
