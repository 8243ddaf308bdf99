#include "classify/decision.h"

#include "classify/prediction.h"
#include "learn/predictors/linear.h"

/* Calibration bends the scores but keeps their order, so halving finds where the answer turns. */
static bool find_turn(task *t, const termsift_model *m, double *turn)
{
    prediction p;
    if (!prediction_init(t, &p, &m->calibration, m->class_sizes))
        return false;
    double low = -LARGEST_SCORE;
    double high = LARGEST_SCORE;
    for (int i = 0; i < 160; i++) {
        *turn = (low + high) / 2;
        double scores[] = {-*turn, *turn};
        decide(&p, &(answer_policy){0}, (class_scores){.count = 2, .of = scores});
        *(p.best ? &high : &low) = *turn;
    }
    *turn = fabs(*turn) < 1e-12 ? 0 : *turn;
    return true;
}

static double score_at_threshold(const calibration *c, size_t class)
{
    double logit = log(c->thresholds[class] / (1.0 - c->thresholds[class]));
    return bounded(undo_asinh(c->transform, (logit - c->offsets[class]) / c->slopes[class]));
}

double *find_boundaries(task *t, const termsift_model *m)
{
    const calibration *c = &m->calibration;
    double *boundaries;
    if (!NEW(t, boundaries, c->classes) || (is_two_sided(m) && !find_turn(t, m, &boundaries[1])))
        return NULL;
    if (is_two_sided(m))
        boundaries[0] = -boundaries[1];
    for (size_t class = 0; c->is_multilabel && class < c->classes; class ++)
        boundaries[class] = score_at_threshold(c, class);
    return boundaries;
}

typedef struct growing_rows {
    id_array columns;
    real_array values;
} growing_rows;

static bool add_cell(task *t, growing_rows *out, uint32_t column, double value)
{
    return value == 0 ||
           (array_push(t, &out->columns, column) && array_push(t, &out->values, value));
}

static bool add_term(task *t, const termsift_model *m, scoring *s, uint32_t feature_id,
                     growing_rows *out)
{
    bool ok = true;
    if (!is_two_sided(m) &&
        !linear_rates(&m->predictor)->of_outputs) { /* then zeros cost nothing */
        for (weight_cursor w = weights_of(&m->predictor.weights, feature_id);
             ok && next_weight(&w);)
            ok = add_cell(t, out, w.column, w.weight);
        return ok;
    }
    score_feature(s, feature_id);
    for (uint32_t c = 0; ok && c < m->predictor.classes; c++)
        ok = add_cell(t, out, c, own_score(m, s->scores.of, c));
    return ok;
}

static bool add_constants(task *t, const termsift_model *m, growing_rows *out)
{
    scoring s;
    const double *boundaries = find_boundaries(t, m);
    if (!boundaries || !scoring_init(t, &s, &m->predictor))
        return false;
    score_vector(&s, (sparse_vector){&(matrix_entry){0}, 0});
    for (uint32_t c = 0; c < m->predictor.classes; c++)
        if (!add_cell(t, out, c, own_score(m, s.scores.of, c) - boundaries[c]))
            return false;
    return true;
}

bool linear_weights(task *t, const termsift_model *m, sparse_rows *rows)
{
    const predictor *p = &m->predictor;
    if (p->type != &linear_type)
        return fail_usage(t, "this %s model is not linear, so its terms have no weights",
                          m->learner->name);
    if (p->by_pairs && p->classes > 2)
        return fail_usage(t, "this model has weights for each pair of classes, and none for one "
                             "class; --multiclass ovr gives those");
    size_t terms = term_count_of(&m->block);
    growing_rows out = {0};
    scoring s;
    *rows = (sparse_rows){.count = terms + 1};
    if (!scoring_init(t, &s, p) || !NEW(t, rows->starts, terms + 2) ||
        !array_reserve(t, &out.columns, 1) || !array_reserve(t, &out.values, 1))
        return false;
    for (uint32_t id = 0; id <= terms; rows->starts[++id] = out.values.count)
        if (!(id < terms ? add_term(t, m, &s, m->block.first + id, &out)
                         : add_constants(t, m, &out)))
            return false;
    rows->columns = out.columns.items;
    rows->values = out.values.items;
    return true;
}
