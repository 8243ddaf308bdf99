#include "select/methods/pair_levels.h"

#include "simd/kernels.h"

const incidence *pair_documents(task *t, const selector *s)
{
    const problem *p = s->problem;
    if (s->groups.T * s->groups.F <= s->settings->max_pairs)
        return &p->incidence;
    sides sample = {0};
    incidence *in;
    if (!sides_sample_pairs(t, p->sides, random_branch(s->random, 0), s->settings->max_pairs,
                            &sample))
        return NULL;
    /* Without -k, the list would run through the vocabulary for pairs that are not sampled. */
    if (s->k == SIZE_MAX &&
        (1 - s->settings->until_separated) * sample.T * rest_size(&sample) < 1) {
        set_error(
            t, TERMSIFT_ERROR_DATA,
            "a sample within --max-pairs is too small to reach this --until-separated; raise "
            "--max-pairs, give -k, or use --method pairs:theta, which needs no sample for it");
        return NULL;
    }
    return NEW(t, in, 1) && problem_project(t, p, &sample, in) ? in : NULL;
}

bool order_for_pairs(task *t, selector *s, bool is_difference)
{
    scorer by;
    scorer_find(slice_of(is_difference ? "mu4" : "mu8"), s->settings->smoothing, &by);
    return selector_order_candidates(t, s, &by);
}

void pair_levels_load_term(pair_levels *p, uint32_t term)
{
    for (size_t i = 0; i < p->touched.count; i++)
        p->rest_with[p->touched.items[i]] = 0;
    memset(p->class_has, 0, p->in->T);
    id_span with = documents_with(p->in, term);
    size_t a = p->in->in_class.items[term];
    for (size_t i = 0; i < a; i++)
        p->class_has[with.ids[i]] = true;
    size_t count = 0;
    for (size_t i = a; i < with.count; i++) {
        uint32_t own = p->partition.pattern_of.items[with.ids[i]];
        p->touched.items[count] = own;
        count += !p->rest_with[own]++;
    }
    p->touched.count = count;
}

/* Neighbouring pairs count into separate copies of the histogram, so that the additions overlap. */
static bool count_levels(task *t, pair_levels *p)
{
    size_t span = 2 * (size_t)p->max_level + 1;
    p->histogram.count = 0;
    if (!array_extend(t, &p->histogram, HISTOGRAM_COPIES * span))
        return false;
    uint64_t *histogram = p->histogram.items;
    size_t T = p->in->T;
    for (size_t g = 0; g < p->partition.patterns.count; g++) {
        uint64_t documents = p->partition.patterns.items[g].in_rest;
        const int32_t *levels = levels_of(p, g);
        size_t u = 0;
        for (; u + HISTOGRAM_COPIES <= T; u += HISTOGRAM_COPIES)
            for (size_t i = 0; i < HISTOGRAM_COPIES; i++)
                (histogram + i * span + p->max_level)[levels[u + i]] += documents;
        for (; u < T; u++)
            histogram[p->max_level + levels[u]] += documents;
    }
    for (size_t i = span; i < HISTOGRAM_COPIES * span; i++)
        histogram[i % span] += histogram[i];
    p->histogram.count = span;
    return true;
}

static bool add_term(task *t, pair_levels *p, uint32_t term)
{
    size_t T = p->in->T;
    pair_levels_load_term(p, term);
    partition_add(&p->partition, term);
    const pattern_origin *origins = p->partition.with_latest_term.items;
    size_t old_patterns = p->partition.patterns.count;
    for (size_t i = 0; i < p->partition.with_latest_term.count; i++)
        old_patterns -= origins[i].pattern != origins[i].parent;
    /* Update all rows as if no document of the rest had the term, then correct the rows that do. */
    const bool *has = p->class_has;
    for (int32_t *row = p->levels; row < p->levels + old_patterns * T; row += T)
        for (size_t u = 0; u < T; u++)
            row[u] += has[u];
    int32_t step = p->rest_step;
    for (size_t i = 0; i < p->partition.with_latest_term.count; i++) {
        const int32_t *from = levels_of(p, origins[i].parent);
        int32_t *to = p->levels + origins[i].pattern * T;
        for (size_t u = 0; u < T; u++)
            to[u] = from[u] + (has[u] ? -1 : step);
    }
    p->max_level++;
    return count_levels(t, p);
}

static bool begin(task *t, pair_levels *p)
{
    size_t patterns = (size_t)p->in->F + 1;
    return partition_begin_on_rest(t, &p->partition, p->in) &&
           NEW(t, p->levels, patterns * p->in->T) && NEW(t, p->class_has, p->in->T) &&
           NEW(t, p->rest_with, patterns) && array_reserve(t, &p->touched, patterns + 1) &&
           count_levels(t, p);
}

bool choose_by_pairs(task *t, selector *s, const pair_objective *objective)
{
    pair_levels p = {.in = pair_documents(t, s), .rest_step = objective->is_difference ? -1 : 1};
    if (!p.in || !order_for_pairs(t, s, objective->is_difference) || !begin(t, &p))
        return false;
    p.order = s->candidates;
    while (s->chosen.count < p.order.count && !selector_is_done(s)) {
        size_t index;
        if (!objective->find_best(t, objective->state, &p, &index))
            return false;
        uint32_t term = p.order.items[index];
        p.order.items[index] = NO_ID;
        if (!add_term(t, &p, term) ||
            !selector_choose(t, s, term, objective->value(objective->state, &p)))
            return false;
    }
    return true;
}
