/* Runs every method on every fold of every class. Each fold's results are kept, and summed in one
 * order afterwards, so the means do not depend on the threads. */
#include "base/threads.h"
#include "evaluate/comparison.h"

typedef criteria_row fold_result[VARIANTS][SPLITS];

typedef struct validation {
    comparison *comparison;
    fold_result *results; /* by class, fold and method */
    float *curves;        /* likewise, or NULL */
} validation;

/* Leaves every method's terms in `lists`, and the test documents with only those terms. */
static bool choose_lists(task *t, const comparison *c, fold_worker *w)
{
    w->lists.starts.count = w->lists.ids.count = 0;
    if (!array_push(t, &w->lists.starts, 0) || !array_reserve(t, &w->lists.ids, 1))
        return false;
    for (size_t m = 0; m < c->methods.count; m++) {
        if (!method_run(t, &c->methods.items[m], &w->selector, c->K))
            return false;
        for (size_t i = 0; i < w->selector.chosen.count; i++)
            if (!array_push(t, &w->lists.ids, w->selector.chosen.items[i].term))
                return false;
        if (!array_push(t, &w->lists.starts, w->lists.ids.count))
            return false;
    }
    return problem_project_some(t, &w->problem, &w->test, &w->lists.ids, &w->test_incidence);
}

static bool evaluate_list(task *t, const validation *v, fold_worker *w, const bool *is_noise,
                          id_span terms, size_t slot, unsigned split)
{
    if (!array_reserve(t, &w->is_noise_at, terms.count))
        return false;
    bool has_noise = false;
    for (size_t i = 0; i < terms.count; i++)
        has_noise |= w->is_noise_at.items[i] = is_noise[w->problem.matrix_term.items[terms.ids[i]]];
    evaluated_list list = {terms.ids, w->is_noise_at.items, terms.count, v->comparison->K};
    double *plain = v->results[slot][VARIANT_PLAIN][split];
    double *discounted = v->results[slot][VARIANT_DISCOUNTED][split];
    float *curves = v->curves && split == v->comparison->ordering_split
                        ? v->curves + slot * CHARTED_MEASURES * list.K
                        : NULL;
    if (!evaluate_terms(t, &w->evaluator, &list, false, plain, curves))
        return false;
    if (has_noise)
        return evaluate_terms(t, &w->evaluator, &list, true, discounted, NULL);
    memcpy(discounted, plain, sizeof(criteria_row));
    return true;
}

static bool marks_rest(const fold_worker *w, uint32_t term)
{
    const class_counts *class = &w->problem.class;
    uint64_t a = 0;
    for (size_t i = 0; i < class->terms.count && !a; i++)
        a = class->terms.items[i].term == term ? class->terms.items[i].documents : 0;
    uint64_t b = w->problem.counts.term_documents[term] - a;
    return a * rest_size(&w->train) < b * w->train.T;
}

static void keep_first_terms(const comparison *c, const fold_worker *w)
{
    for (size_t m = 0; m < c->methods.count; m++) {
        method_result *r = &c->results.items[m];
        id_span list = list_at(&w->lists, m);
        r->first_term_count = (uint32_t)MIN(list.count, FIRST_TERMS);
        for (size_t i = 0; i < r->first_term_count; i++) {
            r->first_terms[i] = w->problem.matrix_term.items[list.ids[i]];
            r->marks_rest[i] = r->method->any_sign && marks_rest(w, list.ids[i]);
        }
    }
}

static bool split_sides(task *t, const comparison *c, size_t fold, fold_worker *w)
{
    if (!has_bonds(&c->bonds))
        return sides_split(t, &w->all, fold, c->folds, c->settings.has_overlapping_folds, &w->train,
                           &w->test);
    return sides_deal(t, &w->all, &c->bonds, c->folds, &w->fold_of) &&
           sides_take_fold(t, &w->all, &c->bonds, &w->fold_of, fold, &w->train, &w->test);
}

static bool run_fold(void *context, task *t, size_t worker, size_t item)
{
    const validation *v = context;
    const comparison *c = v->comparison;
    fold_worker *w = &c->workers[worker];
    const compared_class *class = &c->classes.items[item / c->folds];
    size_t fold = item % c->folds;
    const bool *is_noise = noise_flags(t, c, class, w);
    if (!is_noise || !fold_worker_take_class(t, w, &c->dataset, class->class) ||
        !split_sides(t, c, fold, w) ||
        !fold_worker_open(t, w, &c->dataset, &c->methods, class->class, fold) ||
        !choose_lists(t, c, w))
        return false;
    if (item == c->shown_class * c->folds)
        keep_first_terms(c, w);
    const incidence *documents[SPLITS] = {&w->problem.incidence, &w->test_incidence};
    for (unsigned split = 0; split < SPLITS; split++) {
        evaluator_open(&w->evaluator, &w->problem.incidence, documents[split]);
        for (size_t m = 0; m < c->methods.count; m++)
            if (!evaluate_list(t, v, w, is_noise, list_at(&w->lists, m),
                               item * c->methods.count + m, split))
                return false;
    }
    return true;
}

static void add_share(double *sums, const double *values, size_t count, size_t parts)
{
    for (size_t i = 0; i < count; i++)
        sums[i] += values[i] / (double)parts;
}

static bool summarise(task *t, const validation *v, size_t m)
{
    const comparison *c = v->comparison;
    method_result *r = &c->results.items[m];
    size_t items = c->classes.count * c->folds;
    size_t points = v->curves ? CHARTED_MEASURES * c->K : 0;
    if (!NEW(t, r->by_class, c->classes.count) || !NEW(t, r->by_fold[SPLIT_TRAIN], c->folds) ||
        !NEW(t, r->by_fold[SPLIT_TEST], c->folds) || !NEW(t, r->curves, points))
        return false;
    for (size_t item = 0; item < items; item++) {
        size_t slot = item * c->methods.count + m;
        for (unsigned split = 0; split < SPLITS; split++) {
            for (unsigned variant = 0; variant < VARIANTS; variant++)
                add_share(r->mean[variant][split], v->results[slot][variant][split], CRITERIA, 1);
            add_share(r->by_fold[split][item % c->folds], v->results[slot][VARIANT_PLAIN][split],
                      CRITERIA, c->classes.count);
        }
        add_share(r->by_class[item / c->folds], v->results[slot][VARIANT_PLAIN][c->ordering_split],
                  CRITERIA, c->folds);
        for (size_t i = 0; i < points; i++)
            r->curves[i] += v->curves[slot * points + i] / (double)items;
    }
    /* Divided last, so that a mean of ones is 1. */
    for (unsigned variant = 0; variant < VARIANTS; variant++)
        for (unsigned split = 0; split < SPLITS; split++)
            for (size_t i = 0; i < CRITERIA; i++)
                r->mean[variant][split][i] /= (double)items;
    return true;
}

bool cross_validate(task *t, comparison *c)
{
    size_t items = c->classes.count * c->folds;
    validation v = {.comparison = c};
    if (!NEW(t, v.results, items * c->methods.count) ||
        (c->keeps_curves && !(v.curves = allocate(t, items * c->methods.count,
                                                  CHARTED_MEASURES * c->K * sizeof *v.curves))) ||
        !parallel_for(t, "comparing", items, run_fold, &v))
        return false;
    for (size_t m = 0; m < c->methods.count; m++)
        if (!summarise(t, &v, m))
            return false;
    release(v.results);
    release(v.curves);
    return true;
}
