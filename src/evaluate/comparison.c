#include "evaluate/comparison.h"

#include "base/threads.h"
#include "base/wording.h"
#include "select/classes.h"
#include "select/selection.h"

typedef struct class_survey {
    comparison *comparison;
    comparison_worker *workers;
} class_survey;

static bool survey_class(void *context, task *t, size_t worker, size_t place)
{
    const class_survey *survey = context;
    const comparison *c = survey->comparison;
    comparison_worker *w = &survey->workers[worker];
    compared_class *class = &c->classes.items[place];
    /* Unless their sides are drawn apart, all classes have the same documents, and so the same
     * terms. */
    bool has_terms = w->problem.dataset && c->is_noise && !c->selection.samples_sides &&
                     !c->selection.rest_is_classless;
    if (!dataset_sides(t, &c->dataset, class->class, &w->all) ||
        (!has_terms && !problem_make(t, &w->problem, &c->dataset, &w->all, NULL)))
        return false;
    class->T = w->all.T;
    class->F = rest_size(&w->all);
    class->terms = w->problem.bands.term_count;
    return c->is_noise || noise_words_of_class(t, &w->problem, &class->own_noise);
}

/* A fold with no document on one side has no pairs to measure. */
static bool drop_small_classes(task *t, comparison *c)
{
    enum { MOST_NAMED = 10 };
    buffer names = {0};
    size_t kept = 0;
    size_t dropped = 0;
    for (size_t i = 0; i < c->classes.count; i++) {
        compared_class class = c->classes.items[i];
        if (MIN(class.T, class.F) >= c->folds) {
            c->classes.items[kept++] = class;
            continue;
        }
        if (dropped++ < MOST_NAMED &&
            !buffer_print(t, &names, "%s'%s' (%s%s)", names.count ? ", " : "",
                          shown(strings_at(&c->dataset.counts.class_names, class.class)).text,
                          counted(MIN(class.T, class.F), "document").text,
                          class.T < c->folds ? "" : " outside it"))
            return false;
    }
    c->classes.count = kept;
    const char *more = dropped > MOST_NAMED ? ", ..." : "";
    if (!kept)
        return fail_data(t, "every class is too small for %zu folds (see --folds): %s%s", c->folds,
                         buffer_slice(&names).data, more);
    if (dropped)
        warn(t, "left out %s too small for %zu folds (see --folds): %s%s",
             counted(dropped, "class").text, c->folds, names.items, more);
    return true;
}

static bool prepare_classes(task *t, comparison *c, id_array *chosen, comparison_worker *workers)
{
    for (size_t i = 0; i < chosen->count; i++)
        if (!array_push(t, &c->classes, (compared_class){.class = chosen->items[i]}))
            return false;
    if (!parallel_for(t, "preparing", c->classes.count, survey_class,
                      &(class_survey){c, workers}) ||
        !drop_small_classes(t, c))
        return false;
    for (chosen->count = 0; chosen->count < c->classes.count; chosen->count++)
        chosen->items[chosen->count] = c->classes.items[chosen->count].class;
    for (size_t i = 0; i < c->methods.count; i++)
        if (method_samples_pairs(&c->methods.items[i])) {
            note_sampled_pairs(t, &c->dataset.counts, &c->selection, chosen, c->folds);
            break;
        }
    return true;
}

static void release_workers(comparison_worker *workers, size_t count)
{
    for (comparison_worker *w = workers; w < workers + count; w++) {
        problem_release(&w->problem);
        selector_release(&w->selector);
        incidence_release(&w->test_incidence);
        judge_release(&w->judge);
    }
}

bool compare_methods(task *t, const input *in, comparison *c)
{
    string_list noise_words = {0};
    id_array chosen = {0};
    comparison_worker *workers;
    c->dataset.settings = &c->selection;
    c->ordering_split = c->settings.orders_on_training ? SPLIT_TRAIN : SPLIT_TEST;
    if (!apply_requirements(t, c) || !noise_words_load(t, c, &noise_words) ||
        !dataset_read(t, in, &c->terms, methods_need_weights(&c->methods), &c->dataset) ||
        !choose_classes(t, &c->dataset.counts, &c->selection.classes, &chosen) ||
        !check_terms_are_left(t, &c->dataset.counts, &c->selection) ||
        !noise_words_choose(t, c, &noise_words) || !NEW(t, workers, t->job->threads) ||
        !prepare_classes(t, c, &chosen, workers))
        return false;
    for (size_t i = 0; i < c->methods.count; i++)
        if (!array_push(t, &c->results, (method_result){.method = &c->methods.items[i]}))
            return false;
    if (!cross_validate(t, c, workers) ||
        (c->settings.robustness && !measure_robustness(t, c, workers)) ||
        (c->settings.noise_growth && !measure_noise_growth(t, c, workers)))
        return false;
    release_workers(workers, t->job->threads);
    return apply_requirements(t, c) && order_methods(t, c) && write_recommendation(t, c);
}
