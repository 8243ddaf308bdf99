#include "learn/predictor.h"

#include "base/machine.h"

#include <math.h>

/* Far beyond any real score, and small enough for all later arithmetic to stay finite. */
#define LARGEST_SCORE 1e30

bool predictor_begin(task *t, predictor *p, size_t classes, bool by_pairs)
{
    *p = (predictor){.classes = classes,
                     .machines = by_pairs ? pair_machine(0, classes) : classes,
                     .by_pairs = by_pairs};
    return NEW(t, p->biases, p->machines);
}

bool predictor_finish(task *t, predictor *p)
{
    if (p->kind != UNITS_RBF)
        return true;
    if (!NEW(t, p->unit_squares, p->weights.columns))
        return false;
    for (size_t row = 0; row < p->weights.rows; row++)
        for (weight_cursor c = weights_of(&p->weights, row); next_weight(&c);)
            p->unit_squares[c.column] += (double)c.weight * c.weight;
    return true;
}

void predictor_adopt(pool *owner, predictor *p)
{
    weight_table_adopt(owner, &p->weights);
    weight_table_adopt(owner, &p->votes);
    pool_adopt(owner, p->biases);
    pool_adopt(owner, p->machine_rates);
    pool_adopt(owner, p->feature_rates);
    pool_adopt(owner, p->unit_squares);
}

static bool are_finite(const float *values, size_t count)
{
    for (size_t i = 0; values && i < count; i++)
        if (!isfinite(values[i]))
            return false;
    return true;
}

bool predictor_is_finite(const predictor *p)
{
    return weight_table_is_finite(&p->weights) && weight_table_is_finite(&p->votes) &&
           are_finite(p->biases, p->machines) && are_finite(p->machine_rates, p->machines) &&
           are_finite(p->feature_rates, p->weights.rows) && isfinite(p->gamma);
}

bool scoring_init(task *t, scoring *s, const predictor *p)
{
    *s = (scoring){.predictor = p, .is_wide = machine_has_avx2()};
    return NEW(t, s->scores, p->classes) && NEW(t, s->machines, p->machines) &&
           NEW(t, s->units, p->weights.columns) && NEW(t, s->slopes, p->weights.columns) &&
           NEW(t, s->nearest, p->order + 1);
}

/* Each of the nearest gets its share of their cosines. Of equals, the earlier is nearer. */
static void weigh_neighbours(scoring *s)
{
    size_t count = 0;
    double least = 0;
    for (uint32_t unit = 0; unit < s->predictor->weights.columns; unit++) {
        s->slopes[unit] = 0;
        if (s->units[unit] <= least)
            continue;
        size_t at = count;
        for (; at && s->units[s->nearest[at - 1]] < s->units[unit]; at--)
            s->nearest[at] = s->nearest[at - 1];
        s->nearest[at] = unit;
        count += count < s->predictor->order;
        if (count == s->predictor->order)
            least = s->units[s->nearest[count - 1]];
    }
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += s->units[s->nearest[i]];
    for (size_t i = 0; i < count; i++) {
        s->slopes[s->nearest[i]] = 1 / sum;
        add_weights(&s->predictor->votes, s->nearest[i], s->units[s->nearest[i]] / sum,
                    s->machines);
    }
}

static void weigh_support_vectors(scoring *s, double square)
{
    const predictor *p = s->predictor;
    for (size_t unit = 0; unit < p->weights.columns; unit++) {
        double value;
        if (p->kind == UNITS_RBF) {
            value = exp(-p->gamma * fmax(square + p->unit_squares[unit] - 2 * s->units[unit], 0));
            s->slopes[unit] = 2 * p->gamma * value;
        } else {
            double base = p->gamma * s->units[unit] + p->coef0;
            double power = 1;
            for (uint32_t i = 1; i < p->order; i++)
                power *= base;
            value = power * base;
            s->slopes[unit] = (double)p->order * p->gamma * power;
        }
        add_weights(&p->votes, unit, value, s->machines);
    }
}

static void add_rates(const predictor *p, sparse_vector x, double *machines)
{
    double mass = 0;
    double common = 0;
    for (size_t i = 0; i < x.count; i++) {
        mass += x.entries[i].value;
        if (p->feature_rates)
            common += (double)x.entries[i].value * p->feature_rates[x.entries[i].term];
    }
    for (size_t m = 0; m < p->machines; m++)
        machines[m] += mass * p->machine_rates[m] + common;
}

static double bounded(double value)
{
    return fabs(value) < LARGEST_SCORE ? value : isnan(value) ? 0 : copysign(LARGEST_SCORE, value);
}

ALWAYS_INLINE void add_rows(const weight_table *weights, sparse_vector x, double *sums)
{
    for (size_t i = 0; i < x.count; i++)
        __builtin_prefetch(&weights->starts[x.entries[i].term]);
    for (size_t i = 0; i < x.count; i++) {
        const size_t *start = &weights->starts[x.entries[i].term];
        __builtin_prefetch(weights->cells + start[0]);
        __builtin_prefetch(weights->cells + MIN(start[0] + 16, start[1]));
    }
    for (size_t i = 0; i < x.count; i++)
        add_weights(weights, x.entries[i].term, x.entries[i].value, sums);
}

static void add_rows_plainly(const weight_table *weights, sparse_vector x, double *sums)
{
    add_rows(weights, x, sums);
}

WIDE static void add_rows_widely(const weight_table *weights, sparse_vector x, double *sums)
{
    add_rows(weights, x, sums);
}

void score_vector(scoring *s, sparse_vector x)
{
    const predictor *p = s->predictor;
    for (size_t m = 0; m < p->machines; m++)
        s->machines[m] = p->biases[m];
    double *sums = p->kind == UNITS_LINEAR
                       ? s->machines
                       : memset(s->units, 0, p->weights.columns * sizeof *s->units);
    (s->is_wide ? add_rows_widely : add_rows_plainly)(&p->weights, x, sums);
    if (p->kind == UNITS_NEIGHBOURS)
        weigh_neighbours(s);
    else if (p->kind != UNITS_LINEAR)
        weigh_support_vectors(s, squared_length(x));
    else if (p->machine_rates)
        add_rates(p, x, s->machines);

    for (size_t c = 0; c < p->classes; c++)
        s->scores[c] = p->by_pairs ? LARGEST_SCORE : bounded(s->machines[c]);
    for (size_t high = 1, m = 0; p->by_pairs && high < p->classes; high++)
        for (size_t low = 0; low < high; low++, m++) {
            double value = bounded(s->machines[m]);
            s->scores[high] = MIN(s->scores[high], value);
            s->scores[low] = MIN(s->scores[low], -value);
        }
}

static double row_product(const weight_table *table, size_t row, const double *by_column)
{
    double sum = 0;
    for (weight_cursor c = weights_of(table, row); next_weight(&c);)
        sum += c.weight * by_column[c.column];
    return sum;
}

void explain_vector(scoring *s, sparse_vector x, uint32_t class, uint32_t rival,
                    double *contributions)
{
    const predictor *p = s->predictor;
    double *pulls = memset(s->machines, 0, p->machines * sizeof *pulls);
    double rate = 0;
    if (p->by_pairs) {
        pulls[pair_machine(MIN(class, rival), MAX(class, rival))] = class > rival ? 1 : -1;
    } else {
        pulls[class] = 1;
        if (rival != NO_ID)
            pulls[rival] = -1;
    }
    for (size_t m = 0; p->machine_rates && m < p->machines; m++)
        rate += pulls[m] * p->machine_rates[m];
    if (p->kind != UNITS_LINEAR) {
        for (size_t unit = 0; unit < p->weights.columns; unit++)
            s->units[unit] = s->slopes[unit] * row_product(&p->votes, unit, pulls);
        pulls = s->units;
    }
    for (size_t i = 0; i < x.count; i++) {
        uint32_t f = x.entries[i].term;
        double common = p->feature_rates && rival == NO_ID ? p->feature_rates[f] : 0;
        contributions[i] =
            bounded(x.entries[i].value * (row_product(&p->weights, f, pulls) + rate + common));
    }
}

void score_feature(scoring *s, uint32_t feature_id)
{
    const predictor *p = s->predictor;
    double *machines = p->by_pairs ? s->machines : s->scores;
    memset(machines, 0, p->machines * sizeof *machines);
    if (p->kind == UNITS_LINEAR)
        add_weights(&p->weights, feature_id, 1, machines);
    else
        for (weight_cursor c = weights_of(&p->weights, feature_id); next_weight(&c);)
            add_weights(&p->votes, c.column, c.weight, machines);
    if (p->machine_rates)
        add_rates(p, (sparse_vector){&(matrix_entry){feature_id, 1}, 1}, machines);
    if (!p->by_pairs)
        return;
    memset(s->scores, 0, p->classes * sizeof *s->scores);
    for (size_t high = 1, m = 0; high < p->classes; high++)
        for (size_t low = 0; low < high; low++, m++) {
            s->scores[high] += machines[m] / (double)(p->classes - 1);
            s->scores[low] -= machines[m] / (double)(p->classes - 1);
        }
}
