#include "learn/predictors/instances.h"

#include <math.h>

typedef struct instances {
    similarity by;
    weight_table votes; /* a row for each stored document, a column for each output */
    double *squares;    /* for the RBF kernel: the documents' squared lengths */
} instances;

/* By stored document, for the latest one that was scored. */
typedef struct similarities {
    double *products;
    double *slopes; /* of the vote's strength by the product */
    uint32_t *nearest;
} similarities;

static bool find_squares(task *t, const predictor *p, instances *own)
{
    if (p->type != &rbf_type)
        return true;
    if (!NEW(t, own->squares, p->weights.columns))
        return false;
    for (size_t row = 0; row < p->weights.rows; row++)
        for (weight_cursor c = weights_of(&p->weights, row); next_weight(&c);)
            own->squares[c.column] += (double)c.weight * c.weight;
    return true;
}

bool instance_predictor_make(task *t, predictor *p, similarity by, const sparse_vector *documents,
                             size_t count, const sparse_vector *votes)
{
    instances *own = p->state = allocate(t, 1, sizeof *own);
    if (!own)
        return false;
    own->by = by;
    p->type = by.type;
    return weight_table_from_columns(t, documents, count, p->features, &p->weights) &&
           weight_table_from_columns(t, votes, p->outputs, count, &own->votes) &&
           predictor_check(t, p, weight_table_is_finite(&own->votes) && isfinite(by.gamma)) &&
           find_squares(t, p, own);
}

static bool open_scoring(task *t, scoring *s)
{
    const instances *own = s->predictor->state;
    similarities *l = s->state = allocate(t, 1, sizeof *l);
    return l && NEW(t, l->products, own->votes.rows) && NEW(t, l->slopes, own->votes.rows) &&
           NEW(t, l->nearest, own->by.order + 1);
}

static similarities *find_products(scoring *s, sparse_vector x)
{
    similarities *l = s->state;
    const weight_table *index = &s->predictor->weights;
    begin_outputs(s);
    add_weighted_rows(s->kernels, index, x,
                      memset(l->products, 0, index->columns * sizeof(double)));
    return l;
}

/* Each of the nearest votes with its share of their cosines. Of equals, the earlier is nearer. */
static void score_by_neighbours(scoring *s, sparse_vector x)
{
    const instances *own = s->predictor->state;
    const similarities *l = find_products(s, x);
    size_t count = 0;
    double least = 0;
    for (uint32_t d = 0; d < own->votes.rows; d++) {
        l->slopes[d] = 0;
        if (l->products[d] <= least)
            continue;
        size_t at = count;
        for (; at && l->products[l->nearest[at - 1]] < l->products[d]; at--)
            l->nearest[at] = l->nearest[at - 1];
        l->nearest[at] = d;
        count += count < own->by.order;
        if (count == own->by.order)
            least = l->products[l->nearest[count - 1]];
    }
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += l->products[l->nearest[i]];
    for (size_t i = 0; i < count; i++) {
        l->slopes[l->nearest[i]] = 1 / sum;
        add_weights(&own->votes, l->nearest[i], l->products[l->nearest[i]] / sum, s->outputs);
    }
    score_outputs(s);
}

/* (gamma x.z + coef0)^order */
static void score_by_polynomial(scoring *s, sparse_vector x)
{
    const instances *own = s->predictor->state;
    const similarities *l = find_products(s, x);
    for (size_t d = 0; d < own->votes.rows; d++) {
        double base = own->by.gamma * l->products[d] + own->by.coef0;
        double power = 1;
        for (uint32_t i = 1; i < own->by.order; i++)
            power *= base;
        l->slopes[d] = (double)own->by.order * own->by.gamma * power;
        add_weights(&own->votes, d, power * base, s->outputs);
    }
    score_outputs(s);
}

/* exp(-gamma |x - z|^2). The slope is with the length of x held fixed. */
static void score_by_rbf(scoring *s, sparse_vector x)
{
    const instances *own = s->predictor->state;
    const similarities *l = find_products(s, x);
    double square = squared_length(x);
    for (size_t d = 0; d < own->votes.rows; d++) {
        double value = exp(-own->by.gamma * fmax(square + own->squares[d] - 2 * l->products[d], 0));
        l->slopes[d] = 2 * own->by.gamma * value;
        add_weights(&own->votes, d, value, s->outputs);
    }
    score_outputs(s);
}

static void explain(scoring *s, sparse_vector x, bool is_lead, double *contributions)
{
    (void)is_lead;
    const instances *own = s->predictor->state;
    const similarities *l = s->state;
    for (size_t d = 0; d < own->votes.rows; d++)
        l->products[d] = l->slopes[d] * row_product(&own->votes, d, s->outputs);
    for (size_t i = 0; i < x.count; i++)
        contributions[i] = x.entries[i].value *
                           row_product(&s->predictor->weights, x.entries[i].term, l->products);
}

static void weigh_feature(const predictor *p, uint32_t feature_id, double *outputs)
{
    for (weight_cursor c = weights_of(&p->weights, feature_id); next_weight(&c);)
        add_weights(&((const instances *)p->state)->votes, c.column, c.weight, outputs);
}

static void save(binary_writer *w, const predictor *p)
{
    const instances *own = p->state;
    put_number(w, own->by.order);
    put_floats(w, (float[]){own->by.gamma, own->by.coef0}, 2);
    put_number(w, own->votes.rows);
    weight_table_put(w, &own->votes);
    weight_table_put(w, &p->weights);
}

static bool load(task *t, binary_reader *r, predictor *p)
{
    instances *own = p->state = allocate(t, 1, sizeof *own);
    if (!own)
        return false;
    size_t most = p->type == &neighbour_type ? MOST_NEIGHBOURS : MOST_KERNEL_DEGREE;
    own->by = (similarity){.type = p->type, .order = (uint32_t)get_number(r, 1, most)};
    get_floats(r, &own->by.gamma, 1);
    get_floats(r, &own->by.coef0, 1);
    size_t count = get_length(r, INT32_MAX);
    return weight_table_get(t, r, count, p->outputs, &own->votes) &&
           weight_table_get(t, r, p->features, count, &p->weights) &&
           (r->failed || find_squares(t, p, own));
}

static void adopt(pool *owner, void *state)
{
    weight_table_adopt(owner, &((instances *)state)->votes);
    pool_adopt(owner, ((instances *)state)->squares);
}

#define SCORED_BY(score)                                               \
    {                                                                  \
        open_scoring, score, explain, weigh_feature, save, load, adopt \
    }

const predictor_type neighbour_type = SCORED_BY(score_by_neighbours);
const predictor_type polynomial_type = SCORED_BY(score_by_polynomial);
const predictor_type rbf_type = SCORED_BY(score_by_rbf);
