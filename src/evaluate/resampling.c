/* Robustness (Neu, section 2.10) and noise growth (section 2.8). Both run every method on 50
 * subsamples of each class's documents, of a quarter to all of them. */
#include "base/threads.h"
#include "evaluate/comparison.h"

enum { DRAWS = 50 };

/* Clear of the folds' branches of a class's random stream. */
enum { FIRST_BRANCH = 1 << 20 };

typedef struct resampling {
    comparison *comparison;
    comparison_worker *workers;
    bool is_on_noise;
    size_t room; /* for one list */
    keyed
        *choices; /* by class, method, draw and rank: the matrix's term + 1, and key_of_real(mu8) */
} resampling;

static keyed *list_of(const resampling *r, size_t class, size_t m, size_t draw)
{
    return r->choices + ((class * r->comparison->methods.count + m) * DRAWS + draw) * r->room;
}

static uint32_t share_of(double share, uint32_t size)
{
    return MIN(MAX((uint32_t)(share * size), 2), size);
}

static bool run_draw(void *context, task *t, size_t worker, size_t item)
{
    const resampling *r = context;
    const comparison *c = r->comparison;
    comparison_worker *w = &r->workers[worker];
    const compared_class *class = &c->classes.items[item / DRAWS];
    random_stream random = random_branch(class_random(t, &c->dataset.counts, class->class),
                                         FIRST_BRANCH + item % DRAWS);
    double share = 0.25 + 0.75 * unit_interval(random_next(&random));
    const bool *is_noise = noise_flags(t, c, class, w);
    if (!is_noise || !dataset_sides(t, &c->dataset, class->class, &w->all) ||
        !sides_draw(t, &w->all, &random, share_of(share, class->T), share_of(share, class->F),
                    &w->train) ||
        !problem_make(t, &w->problem, &c->dataset, &w->train, r->is_on_noise ? is_noise : NULL) ||
        !selector_open_problem(t, &w->selector, &w->problem, random))
        return false;
    scorer hamming;
    scorer_find(slice_of("mu8"), c->selection.smoothing, &hamming);
    hamming.smoothing = 1;
    const selector *s = &w->selector;
    for (size_t m = 0; m < c->methods.count; m++) {
        if (!method_run(t, &c->methods.items[m], &w->selector, c->K))
            return false;
        keyed *list = list_of(r, item / DRAWS, m, item % DRAWS);
        for (size_t i = 0; i < s->chosen.count; i++) {
            const term_group *group =
                &s->groups.groups.items[group_of(&s->groups, s->chosen.items[i].term)];
            list[i] = (keyed){
                w->problem.matrix_term.items[s->chosen.items[i].term] + 1,
                key_of_real(score_table(&hamming, group->a, group->b, s->groups.T, s->groups.F))};
        }
    }
    return true;
}

static bool resample(task *t, resampling *r, const char *stage)
{
    const comparison *c = r->comparison;
    r->room = MIN(c->K, strings_count(&c->dataset.counts.terms));
    return (r->choices = allocate(t, c->classes.count * c->methods.count * DRAWS,
                                  r->room * sizeof *r->choices)) &&
           parallel_for(t, stage, c->classes.count * DRAWS, run_draw, r);
}

/* Robustness is the mean number of lists that a chosen term is in. Stability is the index of
 * Nogueira, Sechidis and Brown (2018): 1 for identical lists, and about 0 for random ones. */
static void add_robustness(keyed *lists, keyed *spare, size_t size, double vocabulary,
                           double weight, method_result *result)
{
    sort_keyed(lists, spare, size);
    double picks = 0;
    double distinct = 0;
    double variances = 0;
    for (size_t start = 0, end; start < size; start = end) {
        for (end = start + 1; end < size && lists[end].key == lists[start].key;)
            end++;
        if (!lists[start].key)
            continue;
        double times = (double)(end - start);
        picks += times;
        distinct++;
        variances += times * (DRAWS - times) / (DRAWS * (DRAWS - 1));
    }
    double length = picks / DRAWS;
    double by_chance = length * (1 - length / fmax(vocabulary, distinct));
    result->robustness += weight * finite_ratio(picks, distinct);
    result->stability += weight * (picks > 0 ? 1 - finite_ratio(variances, by_chance) : 0);
}

bool measure_robustness(task *t, comparison *c, comparison_worker *workers)
{
    resampling r = {.comparison = c, .workers = workers};
    keyed *spare;
    if (!resample(t, &r, "robustness") || !NEW(t, spare, DRAWS * r.room))
        return false;
    for (size_t class = 0; class < c->classes.count; class ++)
        for (size_t m = 0; m < c->methods.count; m++)
            add_robustness(list_of(&r, class, m, 0), spare, DRAWS * r.room,
                           (double)c->classes.items[class].terms, 1 / (double)c->classes.count,
                           &c->results.items[m]);
    release(r.choices);
    return true;
}

/* The least-squares line through the median, over the draws, of the first k terms' summed mu8. */
static void add_noise_growth(const resampling *r, size_t class, size_t m, double weight,
                             method_result *result)
{
    double K = (double)r->comparison->K;
    double middle = (K + 1) / 2;
    double sigmas[DRAWS] = {0};
    double median = 0;
    double sum = 0;
    double moment = 0;
    for (size_t k = 0; k < r->room; k++) {
        keyed sorted[2 * DRAWS];
        for (size_t draw = 0; draw < DRAWS; draw++) {
            keyed chosen = list_of(r, class, m, draw)[k];
            sigmas[draw] += chosen.key ? real_of_key(chosen.value) : 0;
            sorted[draw] = (keyed){key_of_real(sigmas[draw]), draw};
        }
        sort_keyed(sorted, sorted + DRAWS, DRAWS);
        median = (real_of_key(sorted[DRAWS / 2 - 1].key) + real_of_key(sorted[DRAWS / 2].key)) / 2;
        sum += median;
        moment += ((double)k + 1 - middle) * median;
    }
    /* Past the vocabulary's size the median stays as it is. */
    double past = (K - (double)r->room) * median;
    sum += past;
    moment += past * (double)r->room / 2;
    double slope = finite_ratio(moment, K * (K * K - 1) / 12);
    double intercept = sum / K - slope * middle;
    result->noise_intercept += weight * intercept;
    result->noise_slope += weight * slope;
    result->noise_sigma_k += weight * (intercept + slope * K);
}

bool measure_noise_growth(task *t, comparison *c, comparison_worker *workers)
{
    resampling r = {.comparison = c, .workers = workers, .is_on_noise = true};
    if (!resample(t, &r, "noise growth"))
        return false;
    for (size_t class = 0; class < c->classes.count; class ++)
        for (size_t m = 0; m < c->methods.count; m++)
            add_noise_growth(&r, class, m, 1 / (double)c->classes.count, &c->results.items[m]);
    release(r.choices);
    return true;
}
