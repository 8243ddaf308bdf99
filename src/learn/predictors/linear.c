#include "learn/predictors/linear.h"

bool linear_predictor_make(task *t, predictor *p, const sparse_vector *columns, float *output_rates,
                           float *feature_rates)
{
    weight_rates *own = p->state = allocate(t, 1, sizeof *own);
    if (!own)
        return false;
    *own = (weight_rates){output_rates, feature_rates};
    p->type = &linear_type;
    return weight_table_from_columns(t, columns, p->outputs, p->features, &p->weights) &&
           predictor_check(t, p,
                           are_finite(output_rates, p->outputs) &&
                               are_finite(feature_rates, p->features));
}

static void add_rates(const predictor *p, sparse_vector x, double *outputs)
{
    const weight_rates *own = p->state;
    if (!own->of_outputs)
        return;
    double mass = 0;
    double common = 0;
    for (size_t i = 0; i < x.count; i++) {
        mass += x.entries[i].value;
        if (own->of_features)
            common += (double)x.entries[i].value * own->of_features[x.entries[i].term];
    }
    for (size_t i = 0; i < p->outputs; i++)
        outputs[i] += mass * own->of_outputs[i] + common;
}

/* The classes that the latest document moved from the bias that all share. */
typedef struct moved_classes {
    uint32_t *list;
    bool *is_listed;
} moved_classes;

static bool open_scoring(task *t, scoring *s)
{
    const predictor *p = s->predictor;
    if (p->classes <= MANY_CLASSES || p->by_pairs || ((const weight_rates *)p->state)->of_outputs)
        return true;
    for (size_t c = 0; c < p->classes; c++)
        if ((s->scores.of[c] = p->biases[c]) != bounded(p->biases[0]))
            return true;
    moved_classes *moved = s->state = allocate(t, 1, sizeof *moved);
    if (!moved || !NEW(t, moved->list, p->classes + 1) || !NEW(t, moved->is_listed, p->classes))
        return false;
    s->scores = (class_scores){moved->list, 0, s->scores.of, p->biases[0]};
    return true;
}

/* Lists the classes as their weights are added, or afterwards if they have several each. */
static size_t add_and_list(const scoring *s, sparse_vector x, moved_classes moved)
{
    const weight_table *table = &s->predictor->weights;
    class_scores scores = s->scores;
    size_t cells = 0;
    for (const matrix_entry *e = x.entries; e < x.entries + x.count; e++) {
        cells += table->starts[e->term + 1] - table->starts[e->term];
        __builtin_prefetch(table->cells + table->starts[e->term]);
    }
    size_t count = 0;
    if (cells >= 2 * table->columns) {
        add_weighted_rows(s->kernels, table, x, scores.of);
        for (uint32_t c = 0; c < table->columns; c++) {
            moved.list[count] = c;
            count += scores.of[c] != scores.rest;
        }
        return count;
    }
    for (const matrix_entry *e = x.entries; e < x.entries + x.count; e++) {
        double value = e->value;
        for (weight_cursor c = weights_of(table, e->term); next_weight(&c);) {
            scores.of[c.column] += value * c.weight;
            moved.list[count] = c.column;
            count += !moved.is_listed[c.column];
            moved.is_listed[c.column] = true;
        }
    }
    return count;
}

static void score_moved(scoring *s, sparse_vector x)
{
    moved_classes moved = *(moved_classes *)s->state;
    class_scores scores = s->scores;
    for (size_t i = 0; i < scores.count; i++) {
        scores.of[moved.list[i]] = scores.rest;
        moved.is_listed[moved.list[i]] = false;
    }
    s->scores.count = scores.count = add_and_list(s, x, moved);
    for (size_t i = 0; i < scores.count; i++)
        if (!(fabs(scores.of[moved.list[i]]) < LARGEST_SCORE))
            scores.of[moved.list[i]] = bounded(scores.of[moved.list[i]]);
}

static void score(scoring *s, sparse_vector x)
{
    if (s->state) {
        score_moved(s, x);
        return;
    }
    begin_outputs(s);
    add_weighted_rows(s->kernels, &s->predictor->weights, x, s->outputs);
    add_rates(s->predictor, x, s->outputs);
    score_outputs(s);
}

static void explain(scoring *s, sparse_vector x, bool is_lead, double *contributions)
{
    const predictor *p = s->predictor;
    const weight_rates *own = p->state;
    double rate = 0;
    for (size_t i = 0; own->of_outputs && i < p->outputs; i++)
        rate += s->outputs[i] * own->of_outputs[i];
    for (size_t i = 0; i < x.count; i++) {
        uint32_t f = x.entries[i].term;
        double common = own->of_features && !is_lead ? own->of_features[f] : 0;
        contributions[i] =
            x.entries[i].value * (row_product(&p->weights, f, s->outputs) + rate + common);
    }
}

static void weigh_feature(const predictor *p, uint32_t feature_id, double *outputs)
{
    add_weights(&p->weights, feature_id, 1, outputs);
    add_rates(p, (sparse_vector){&(matrix_entry){feature_id, 1}, 1}, outputs);
}

static void put_optional(binary_writer *w, const float *values, size_t count)
{
    put_number(w, values != NULL);
    if (values)
        put_floats(w, values, count);
}

static bool get_optional(task *t, binary_reader *r, float **values, size_t count)
{
    if (!get_number(r, 0, 1))
        return true;
    if (!NEW(t, *values, count))
        return false;
    get_floats(r, *values, count);
    return true;
}

static void save(binary_writer *w, const predictor *p)
{
    const weight_rates *own = p->state;
    put_optional(w, own->of_outputs, p->outputs);
    put_optional(w, own->of_features, p->features);
    weight_table_put(w, &p->weights);
}

static bool load(task *t, binary_reader *r, predictor *p)
{
    weight_rates *own = p->state = allocate(t, 1, sizeof *own);
    if (!own || !get_optional(t, r, &own->of_outputs, p->outputs) ||
        !get_optional(t, r, &own->of_features, p->features))
        return false;
    r->failed |= own->of_features && !own->of_outputs;
    return weight_table_get(t, r, p->features, p->outputs, &p->weights);
}

static void adopt(pool *owner, void *state)
{
    pool_adopt(owner, ((weight_rates *)state)->of_outputs);
    pool_adopt(owner, ((weight_rates *)state)->of_features);
}

const predictor_type linear_type = {open_scoring, score, explain, weigh_feature, save, load, adopt};
