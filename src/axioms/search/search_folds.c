/* Splits the documents for the search, and cross-validates methods on the folds of each stage. */
#include "axioms/search/search.h"
#include "base/threads.h"
#include "base/wording.h"
#include "evaluate/fold_worker.h"

static bool drop_small_classes(task *t, score_search *s, const size_t (*sizes)[2])
{
    size_t documents = s->dataset.order.count;
    const size_t halves[] = {documents - documents / 2, documents / 2};
    size_t kept = 0;
    for (size_t i = 0; i < s->classes.count; i++) {
        const size_t *in = sizes[s->classes.items[i]];
        if (MIN(in[0], in[1]) >= s->folds && MIN(halves[0] - in[0], halves[1] - in[1]) >= s->folds)
            s->classes.items[kept++] = s->classes.items[i];
    }
    if (!kept)
        return fail_data(t,
                         "every class is too small for %zu folds in each half of the documents "
                         "(see --folds)",
                         s->folds);
    if (kept < s->classes.count)
        warn(t, "left out %s too small for %zu folds in each half of the documents (see --folds)",
             counted(s->classes.count - kept, "class").text, s->folds);
    s->classes.count = kept;
    return true;
}

bool halve_documents(task *t, score_search *s)
{
    const dataset *d = &s->dataset;
    size_t count = d->order.count;
    id_array shuffled = {.count = count, .capacity = count};
    size_t(*sizes)[2]; /* by class, then half */
    if (!NEW(t, shuffled.items, count) || !NEW(t, s->is_unseen, count) ||
        !NEW(t, sizes, strings_count(&d->counts.class_names)))
        return false;
    memcpy(shuffled.items, d->order.items, count * sizeof *shuffled.items);
    shuffle_ids(&(random_stream){t->job->seed}, shuffled.items, count);
    if (!stratify_folds(t, &d->matrix, NULL, &shuffled, 2, 1, s->is_unseen))
        return false;
    for (size_t r = 0; r < count; r++)
        for (size_t c = 0; c < d->matrix.rows.items[r].class_count; c++)
            sizes[d->matrix.rows.items[r].classes[c]][s->is_unseen[r]]++;
    array_release(&shuffled);
    return drop_small_classes(t, s, (const size_t(*)[2])sizes);
}

typedef struct search_worker {
    fold_worker fold;
    sides half;
    id_array is_tested; /* by document */
    bayes_trial trial;
} search_worker;

typedef struct stage_run {
    score_search *search;
    search_stage stage;
    bool makes_shortlists;
    const method_array *methods;
    search_worker *workers;
    agreement *results;
} stage_run;

static bool split_fold(task *t, const stage_run *r, search_worker *own, uint32_t class, size_t fold)
{
    fold_worker *w = &own->fold;
    const score_search *s = r->search;
    bool is_unseen = r->stage == STAGE_UNSEEN;
    if (!dataset_sides(t, &s->dataset, class, &w->all) ||
        !sides_in_part(t, &w->all, s->is_unseen, is_unseen, &own->half) ||
        !sides_split(t, r->stage == STAGE_ALL ? &w->all : &own->half, fold, s->folds, false,
                     &w->train, &w->test))
        return false;
    if (!is_unseen)
        return true;
    own->is_tested.count = 0;
    if (!array_extend(t, &own->is_tested, w->all.rows.count))
        return false;
    for (size_t i = 0; i < w->test.rows.count; i++)
        own->is_tested.items[w->test.rows.items[i]] = true;
    return sides_in_part(t, &w->all, own->is_tested.items, false, &w->train);
}

static bool evaluate_method(task *t, search_worker *own, const method *m, size_t K, agreement *out)
{
    fold_worker *w = &own->fold;
    const incidence *training = &w->problem.incidence;
    if (!method_run(t, m, &w->selector, K) ||
        !bayes_trial_begin(t, &own->trial, &w->test_incidence,
                           log((double)training->T / training->F)))
        return false;
    for (size_t i = 0; i < w->selector.chosen.count; i++) {
        uint32_t term = w->selector.chosen.items[i].term;
        side_counts n = side_counts_of(training, term);
        bayes_trial_add(&own->trial, term, bayes_term_of(n.a, n.b, training->T, training->F));
    }
    *out = bayes_trial_means(&own->trial, K);
    return true;
}

static bool run_fold(void *context, task *t, size_t worker, size_t item)
{
    const stage_run *r = context;
    const score_search *s = r->search;
    fold_worker *w = &r->workers[worker].fold;
    uint32_t class = s->classes.items[item / s->folds];
    size_t fold = item % s->folds;
    if (!split_fold(t, r, &r->workers[worker], class, fold) ||
        !fold_worker_open(t, w, &s->dataset, r->methods, class, fold) ||
        !problem_project(t, &w->problem, &w->test, &w->test_incidence))
        return false;
    for (size_t m = 0; m < r->methods->count; m++)
        if (!evaluate_method(t, &r->workers[worker], &r->methods->items[m], s->K,
                             &r->results[m * search_items(s) + item]))
            return false;
    return !r->makes_shortlists ||
           shortlist_make(t, &w->selector, &w->test, &s->vertices, !s->polytope.is_asked_for, s->K,
                          &s->shortlists[item]);
}

agreement *run_stage(task *t, score_search *s, search_stage stage, const method_array *methods)
{
    static const char *const names[] = {"trying the named scores", "judging on unseen folds",
                                        "judging on all documents"};
    stage_run r = {
        .search = s, .stage = stage, .makes_shortlists = !s->shortlists, .methods = methods};
    if (!NEW(t, r.workers, t->job->threads) ||
        !NEW(t, r.results, search_items(s) * methods->count) ||
        (r.makes_shortlists && !NEW(t, s->shortlists, search_items(s))) ||
        !parallel_for(t, names[stage], search_items(s), run_fold, &r))
        return NULL;
    for (size_t i = 0; i < t->job->threads; i++)
        fold_worker_release(&r.workers[i].fold);
    return r.results;
}

typedef struct trial_run {
    const score_search *search;
    const candidates *all;
} trial_run;

static bool try_on_item(void *context, task *t, size_t worker, size_t item)
{
    const score_search *s = ((const trial_run *)context)->search;
    const candidates *all = ((const trial_run *)context)->all;
    for (size_t i = 0; i < all->count; i++)
        if (!shortlist_f1(t, &s->shortlists[item], all->merit,
                          (const char *)all->first + i * all->size, &s->workspaces[worker],
                          &s->trial_f1.items[item * all->count + i]))
            return false;
    return true;
}

bool try_candidates(task *t, score_search *s, const candidates *all, const char *stage, double *f1)
{
    s->tried += all->count;
    if ((!s->workspaces && !NEW(t, s->workspaces, t->job->threads)) ||
        !array_reserve(t, &s->trial_f1, all->count * search_items(s)) ||
        !parallel_for(t, stage, search_items(s), try_on_item, &(trial_run){s, all}))
        return false;
    for (size_t i = 0; i < all->count; i++) {
        double sum = 0;
        for (size_t item = 0; item < search_items(s); item++)
            sum += s->trial_f1.items[item * all->count + i];
        f1[i] = sum / (double)search_items(s);
    }
    return true;
}
