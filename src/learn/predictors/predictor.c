#include "learn/predictors/predictor.h"

/* A model file names a type by its place here. */
static const predictor_type *const types[] = {&linear_type, &neighbour_type, &polynomial_type,
                                              &rbf_type};

bool predictor_begin(task *t, predictor *p, size_t features, size_t classes, bool by_pairs)
{
    *p = (predictor){.features = features,
                     .classes = classes,
                     .outputs = by_pairs ? pair_output(0, classes) : classes,
                     .by_pairs = by_pairs};
    return NEW(t, p->biases, p->outputs);
}

bool predictor_check(task *t, const predictor *p, bool state_is_finite)
{
    return (state_is_finite && are_finite(p->biases, p->outputs) &&
            weight_table_is_finite(&p->weights)) ||
           fail_data(t, "the values are too large to train on; --weighting nnc scales them");
}

void predictor_adopt(pool *owner, predictor *p)
{
    weight_table_adopt(owner, &p->weights);
    pool_adopt(owner, p->biases);
    pool_adopt(owner, p->state);
    p->type->adopt(owner, p->state);
}

/* After the biases, a linear model has its outputs' rates and its terms' rates, each after a 1 or
 * left out for a 0, and a table of features by outputs. The others have their order, gamma, coef0
 * and number of stored documents, a table of those by outputs, and one of features by those. By
 * pairs, output h(h - 1)/2 + l speaks for class h against class l < h. */
void predictor_save(binary_writer *w, const predictor *p)
{
    size_t number = 0;
    while (types[number] != p->type)
        number++;
    put_number(w, p->by_pairs);
    put_number(w, number);
    put_floats(w, p->biases, p->outputs);
    p->type->save(w, p);
}

bool predictor_load(task *t, binary_reader *r, size_t features, size_t classes, bool may_pair,
                    predictor *p)
{
    bool by_pairs = get_number(r, 0, may_pair && classes <= MOST_PAIRED_CLASSES);
    if (!predictor_begin(t, p, features, classes, by_pairs))
        return false;
    p->type = types[get_number(r, 0, COUNT_OF(types) - 1)];
    get_floats(r, p->biases, p->outputs);
    return p->type->load(t, r, p);
}

bool scoring_init(task *t, scoring *s, const predictor *p)
{
    *s = (scoring){.predictor = p, .kernels = t->job->kernels, .scores.count = p->classes};
    return NEW(t, s->scores.of, p->classes) && NEW(t, s->outputs, p->outputs) &&
           (!p->type->open || p->type->open(t, s));
}

void begin_outputs(scoring *s)
{
    for (size_t i = 0; i < s->predictor->outputs; i++)
        s->outputs[i] = s->predictor->biases[i];
}

void score_outputs(scoring *s)
{
    const predictor *p = s->predictor;
    double *scores = s->scores.of;
    for (size_t c = 0; c < p->classes; c++)
        scores[c] = p->by_pairs ? LARGEST_SCORE : bounded(s->outputs[c]);
    for (size_t high = 1, i = 0; p->by_pairs && high < p->classes; high++)
        for (size_t low = 0; low < high; low++, i++) {
            double value = bounded(s->outputs[i]);
            scores[high] = MIN(scores[high], value);
            scores[low] = MIN(scores[low], -value);
        }
}

void explain_vector(scoring *s, sparse_vector x, uint32_t class, uint32_t rival,
                    double *contributions)
{
    const predictor *p = s->predictor;
    double *signs = memset(s->outputs, 0, p->outputs * sizeof *signs);
    if (p->by_pairs) {
        signs[pair_output(MIN(class, rival), MAX(class, rival))] = class > rival ? 1 : -1;
    } else {
        signs[class] = 1;
        if (rival != NO_ID)
            signs[rival] = -1;
    }
    p->type->explain(s, x, rival != NO_ID, contributions);
    for (size_t i = 0; i < x.count; i++)
        contributions[i] = bounded(contributions[i]);
}

void score_feature(scoring *s, uint32_t feature_id)
{
    const predictor *p = s->predictor;
    double *scores = s->scores.of;
    double *outputs = p->by_pairs ? s->outputs : scores;
    p->type->weigh_feature(p, feature_id, memset(outputs, 0, p->outputs * sizeof *outputs));
    if (!p->by_pairs)
        return;
    memset(scores, 0, p->classes * sizeof *scores);
    for (size_t high = 1, i = 0; high < p->classes; high++)
        for (size_t low = 0; low < high; low++, i++) {
            scores[high] += outputs[i] / (double)(p->classes - 1);
            scores[low] -= outputs[i] / (double)(p->classes - 1);
        }
}
