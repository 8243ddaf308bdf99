/* L1 logistic regression:  min  |w|_1 + sum of C_i ln(1 + exp(-y_i w . x_i)).  Each round solves a
 * quadratic model by coordinate descent, then searches along that step (Friedman, Hastie and
 * Tibshirani, 2010; Yuan, Ho and Lin, 2012). The bias is the last feature. */
#include "base/random.h"
#include "base/threads.h"
#include "learn/binary_problems.h"

#include <math.h>
#include <stdatomic.h>

enum { MOST_ROUNDS = 100, MOST_PASSES = 200, MOST_HALVINGS = 30 };

typedef struct lasso_fit {
    const examples *data;
    const learner_params *params;
    const binary_problem *problems;
    weight_table by_feature;
    predictor *predictor;
    sparse_vector *columns;
    atomic_bool stopped_early;
} lasso_fit;

typedef struct lasso_row {
    double cost, value;      /* its signed_cost; w . x */
    double slope, curvature; /* of its loss there */
    double change;           /* of its value, under the step */
} lasso_row;

typedef struct lasso_feature {
    double weight, step, gradient, curvature;
} lasso_feature;

typedef struct lasso {
    const weight_table *by_feature;
    lasso_row *rows;
    lasso_feature *features;
    id_array active;
    random_stream random;
} lasso;

static double violation_of(double weight, double gradient)
{
    return weight != 0 ? fabs(gradient + copysign(1, weight)) : fmax(fabs(gradient) - 1, 0);
}

/* Lists the features that may move, and returns the largest violation of optimality. */
static double make_quadratic(lasso *l)
{
    for (lasso_row *r = l->rows; r < l->rows + l->by_feature->columns; r++) {
        double wrong = 1 / (1 + exp(r->cost < 0 ? -r->value : r->value));
        *r = (lasso_row){r->cost, r->value, -r->cost * wrong, fabs(r->cost) * wrong * (1 - wrong),
                         0};
    }
    double largest = 0;
    l->active.count = 0;
    for (uint32_t j = 0; j < l->by_feature->rows; j++) {
        lasso_feature f = {.weight = l->features[j].weight, .curvature = 1e-12};
        for (weight_cursor c = weights_of(l->by_feature, j); next_weight(&c);) {
            f.gradient += c.weight * l->rows[c.column].slope;
            f.curvature += (double)c.weight * c.weight * l->rows[c.column].curvature;
        }
        l->features[j] = f;
        largest = fmax(largest, violation_of(f.weight, f.gradient));
        if (f.weight != 0 || fabs(f.gradient) > 1)
            l->active.items[l->active.count++] = j;
    }
    return largest;
}

static double improve_step(lasso *l)
{
    double largest = 0;
    shuffle_ids(&l->random, l->active.items, l->active.count);
    for (size_t at = 0; at < l->active.count; at++) {
        lasso_feature *f = &l->features[l->active.items[at]];
        weight_cursor start = weights_of(l->by_feature, l->active.items[at]);
        double gradient = f->gradient;
        for (weight_cursor c = start; next_weight(&c);)
            gradient += c.weight * l->rows[c.column].curvature * l->rows[c.column].change;
        double now = f->weight + f->step;
        double pull = now * f->curvature - gradient;
        double best = copysign(fmax(fabs(pull) - 1, 0), pull) / f->curvature;
        largest = fmax(largest, violation_of(now, gradient));
        f->step = best - f->weight;
        for (weight_cursor c = start; best != now && next_weight(&c);)
            l->rows[c.column].change += c.weight * (best - now);
    }
    return largest;
}

static double objective_at(const lasso *l, double share)
{
    double sum = 0;
    for (size_t at = 0; at < l->active.count; at++) {
        const lasso_feature *f = &l->features[l->active.items[at]];
        sum += fabs(f->weight + share * f->step);
    }
    for (const lasso_row *r = l->rows; r < l->rows + l->by_feature->columns; r++) {
        double margin = (r->value + share * r->change) * (r->cost < 0 ? -1 : 1);
        if (r->cost != 0)
            sum += fabs(r->cost) * (log1p(exp(-fabs(margin))) + fmax(-margin, 0));
    }
    return sum;
}

/* False if no part of the step is a gain, so that floating point allows no more progress. */
static bool take_step(lasso *l)
{
    double before = objective_at(l, 0);
    double share = 1;
    for (int halvings = 0; objective_at(l, share) >= before; share /= 2)
        if (++halvings == MOST_HALVINGS)
            return false;
    for (size_t at = 0; at < l->active.count; at++)
        l->features[l->active.items[at]].weight += share * l->features[l->active.items[at]].step;
    for (lasso_row *r = l->rows; r < l->rows + l->by_feature->columns; r++)
        r->value += share * r->change;
    return true;
}

static bool solve(task *t, lasso_fit *f, lasso *l)
{
    for (size_t round = 0; round < MOST_ROUNDS; round++) {
        if (!report_passes(t, (double)round))
            return false;
        double violation = make_quadratic(l);
        if (violation <= f->params->tolerance)
            return true;
        for (size_t pass = 0; pass < MOST_PASSES && improve_step(l) > violation / 10;)
            pass++;
        if (!take_step(l))
            return true;
    }
    f->stopped_early = true;
    return true;
}

static bool fit_problem(void *context, task *t, size_t worker, size_t m)
{
    (void)worker;
    lasso_fit *f = context;
    size_t features = f->data->features;
    lasso l = {.by_feature = &f->by_feature,
               .random = random_branch((random_stream){t->job->seed}, m)};
    if (!NEW(t, l.rows, f->data->count) || !NEW(t, l.features, features + 1) ||
        !array_reserve(t, &l.active, features + 1))
        return false;
    for (size_t i = 0; i < f->data->count; i++)
        l.rows[i].cost = signed_cost(&f->problems[m], &f->data->rows[i]);
    if (!solve(t, f, &l))
        return false;
    entry_array column = {0};
    for (uint32_t j = 0; j < features; j++)
        if (l.features[j].weight != 0 &&
            !array_push(t, &column, (matrix_entry){j, (float)l.features[j].weight}))
            return false;
    f->columns[m] = vector_of(&column);
    f->predictor->biases[m] = (float)l.features[features].weight;
    release(l.rows);
    release(l.features);
    array_release(&l.active);
    return true;
}

/* The examples by feature, with a last row of ones for the bias. */
static bool transpose(task *t, const examples *data, weight_table *table)
{
    sparse_vector *vectors;
    if (!NEW(t, vectors, data->count))
        return false;
    for (size_t i = 0; i < data->count; i++) {
        sparse_vector x = data->rows[i].x;
        matrix_entry *entries;
        if (!NEW(t, entries, x.count + 1))
            return false;
        memcpy(entries, x.entries, x.count * sizeof *entries);
        entries[x.count] = (matrix_entry){(uint32_t)data->features, 1};
        vectors[i] = (sparse_vector){entries, x.count + 1};
    }
    bool ok = weight_table_from_columns(t, vectors, data->count, data->features + 1, table);
    for (size_t i = 0; i < data->count; i++)
        release((void *)vectors[i].entries);
    return ok;
}

bool fit_sparse_logistic(task *t, const examples *data, const learner_params *o, predictor *p)
{
    lasso_fit f = {.data = data, .params = o, .predictor = p};
    if (!(f.problems = plan_binary_problems(t, data, o, p)) || !NEW(t, f.columns, p->outputs) ||
        !transpose(t, data, &f.by_feature) ||
        !parallel_for(t, "training", p->outputs, fit_problem, &f))
        return false;
    p->stopped_early = f.stopped_early;
    return linear_predictor_make(t, p, f.columns, NULL, NULL);
}
