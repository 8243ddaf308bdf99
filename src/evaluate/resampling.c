/* Robustness (Neu, section 2.10) and noise growth (section 2.8). Both run every method on 50
 * subsamples of each class's problem; for noise growth, the methods may choose only noise words. */
#include "base/threads.h"
#include "evaluate/comparison.h"

enum { DRAWS = 50 };

/* The folds use the first branches of a class's random stream, so the draws start far past them. */
enum { FIRST_BRANCH = 1 << 20 };

typedef struct resampling {
    comparison *comparison;
    bool is_on_noise;
    size_t capacity; /* of one list */
    /* By class, method, draw and rank. The key is 1 + the matrix term, or 0 past the list's end;
     * the value is key_of_real of the term's mu8. */
    keyed *choices;
} resampling;

static keyed *list_of(const resampling *r, size_t class, size_t m, size_t draw)
{
    return r->choices + ((class * r->comparison->methods.count + m) * DRAWS + draw) * r->capacity;
}

static bool run_draw(void *context, task *t, size_t worker, size_t item)
{
    const resampling *r = context;
    const comparison *c = r->comparison;
    fold_worker *w = &c->workers[worker];
    const compared_class *class = &c->classes.items[item / DRAWS];
    random_stream random = random_branch(class_random(t, &c->dataset.counts, class->class),
                                         FIRST_BRANCH + item % DRAWS);
    const bool *is_noise = noise_flags(t, c, class, w);
    if (!is_noise || !fold_worker_take_class(t, w, &c->dataset, class->class) ||
        !sides_subsample(t, &w->all, &random, &w->train) ||
        !fold_worker_pose(t, w, &c->dataset, r->is_on_noise ? is_noise : NULL, random))
        return false;
    scorer hamming;
    scorer_find(slice_of("mu8"), 1, &hamming);
    const selector *s = &w->selector;
    for (size_t m = 0; m < c->methods.count; m++) {
        if (!method_run(t, &c->methods.items[m], &w->selector, c->K))
            return false;
        keyed *list = list_of(r, item / DRAWS, m, item % DRAWS);
        for (size_t i = 0; i < s->chosen.count; i++) {
            uint32_t term = s->chosen.items[i].term;
            table_counts n = table_of_term(&s->groups, s->counts, UNIT_DOCUMENTS, term);
            double mu8 = score_table(&hamming, n.a, n.b, n.T, n.F);
            list[i] = (keyed){w->problem.matrix_term.items[term] + 1, key_of_real(mu8)};
        }
    }
    return true;
}

/* Robustness is the mean number of lists that a chosen term is in. Stability is the index of
 * Nogueira, Sechidis and Brown (2018): 1 for identical lists, and about 0 for random ones. */
static void add_robustness(keyed *lists, keyed *scratch, size_t size, double vocabulary,
                           double weight, method_result *result)
{
    sort_keyed(lists, scratch, size);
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
    for (size_t k = 0; k < r->capacity; k++) {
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
    double past = (K - (double)r->capacity) * median;
    sum += past;
    moment += past * (double)r->capacity / 2;
    double slope = finite_ratio(moment, K * (K * K - 1) / 12);
    double intercept = sum / K - slope * middle;
    result->noise_intercept += weight * intercept;
    result->noise_slope += weight * slope;
    result->noise_sigma_k += weight * (intercept + slope * K);
}

bool resample(task *t, comparison *c, bool is_on_noise)
{
    size_t classes = c->classes.count;
    double weight = 1 / (double)classes;
    resampling r = {c, is_on_noise, MIN(c->K, strings_count(&c->dataset.counts.terms)), NULL};
    keyed *scratch = NULL;
    r.choices = allocate(t, classes * c->methods.count * DRAWS, r.capacity * sizeof *r.choices);
    if (!r.choices ||
        !parallel_for(t, is_on_noise ? "noise growth" : "robustness", classes * DRAWS, run_draw,
                      &r) ||
        (!is_on_noise && !NEW(t, scratch, DRAWS * r.capacity)))
        return false;
    for (size_t i = 0; i < classes; i++)
        for (size_t m = 0; m < c->methods.count; m++)
            if (is_on_noise)
                add_noise_growth(&r, i, m, weight, &c->results.items[m]);
            else
                add_robustness(list_of(&r, i, m, 0), scratch, DRAWS * r.capacity,
                               (double)c->classes.items[i].terms, weight, &c->results.items[m]);
    release(scratch);
    release(r.choices);
    return true;
}
