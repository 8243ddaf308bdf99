/* --classifier auto: cross-validates some configs with and without word pairs, then other costs for
 * the best two, if they have one. An option that the user gave stays as it is. */
#include "classify/train/train.h"

enum { REFINED = 2 };

/* Of equals, the earlier is kept. */
static const config_choice starts[] = {
    {.learner = &svm_learner},
    {.learner = &svm_learner, .weighting = "lnc"},
    {.learner = &svm_learner, .weighting = "btc"},
    {.learner = &svm_learner, .weighting = "bns"},
    {.learner = &nbsvm_learner},
    {.learner = &logistic_learner},
    {.learner = &nb_learner, .alpha = 0.3},
    {.learner = &complement_learner, .alpha = 0.3, .weighting = "ltc"},
};

static bool is_same_config(const training_config *a, const training_config *b)
{
    return a->learner == b->learner && strcmp(a->weighting_name, b->weighting_name) == 0 &&
           a->params.cost == b->params.cost && a->params.alpha == b->params.alpha;
}

/* Keeps the trials in order, the best first. Passes over a config that does not suit the data. */
static bool try_config(task *t, training *tr, config_choice chosen, trials *record)
{
    trial one = {0};
    if (!config_make(t, tr, chosen, &one.config))
        return false;
    for (size_t i = 0; i < record->all.count; i++)
        if (record->all.items[i].ngrams == tr->matrix.settings.ngrams &&
            is_same_config(&record->all.items[i].config, &one.config))
            return true;
    task probe = *t;
    bool is_svm = one.config.learner == &svm_learner;
    if (!check_config_suits(is_svm ? t : &probe, tr, &one.config))
        return !is_svm;
    if (!is_svm && one.config.params.multiclass == MULTICLASS_JOINT)
        return true;
    if (!run_trial(t, tr, &one, NULL, NULL) || !array_push(t, &record->all, one))
        return false;
    trial *all = record->all.items;
    size_t at = record->all.count - 1;
    for (; at && trial_merit(record, &all[at - 1]) < trial_merit(record, &one); at--)
        all[at] = all[at - 1];
    all[at] = one;
    return true;
}

static bool refine(task *t, training *tr, trial from, trials *record)
{
    static const double factors[] = {0.1, 0.3, 3, 10};
    if (!config_reads(&from.config, slice_of("cost")) || !isnan(tr->request->params.cost))
        return true;
    config_choice chosen = {.learner = from.config.learner,
                            .weighting = from.config.weighting_name};
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        chosen.cost = round(from.config.params.cost * factors[i] * 1e6) / 1e6; /* as it is shown */
        if (!try_config(t, tr, chosen, record))
            return false;
    }
    return true;
}

/* The same rows and folds without the n-grams. */
static bool drop_ngrams(task *t, const training *from, training *tr)
{
    if (!training_shrink(t, from, 1, tr) || !NEW(t, tr->matrix.rows.items, from->matrix.rows.count))
        return false;
    tr->matrix.settings.ngrams = 1;
    for (size_t r = 0; r < from->matrix.rows.count; r++) {
        matrix_row row = from->matrix.rows.items[r];
        entry_array kept = {0};
        if (!array_reserve(t, &kept, row.entry_count / 2 + 1))
            return false;
        for (const matrix_entry *e = row.entries; e < row.entries + row.entry_count; e++)
            if (!is_ngram(&from->matrix.settings, strings_at(&from->matrix.terms, e->term)) &&
                !array_push(t, &kept, *e))
                return false;
        row.entries = kept.items;
        row.entry_count = (uint32_t)kept.count;
        tr->matrix.rows.items[r] = row;
    }
    return true;
}

static bool draw_learning_curve(task *t, const training *tr, trial best, trials *record)
{
    for (int halvings = 4; halvings >= 0; halvings--) {
        trial point = best;
        training smaller;
        point.is_on_curve = true;
        if (best.documents >> halvings < 10)
            continue;
        if ((halvings && (!training_shrink(t, tr, ldexp(1, -halvings), &smaller) ||
                          !run_trial(t, &smaller, &point, NULL, NULL))) ||
            !array_push(t, &record->all, point))
            return false;
    }
    return true;
}

bool search_configs(task *t, training *tr, trials *record)
{
    training words;
    training *shortest = tr;
    if (!tr->request->terms.is_given[SETTING_NGRAMS] && !drop_ngrams(t, tr, shortest = &words))
        return false;
    training *variants[] = {shortest, tr};
    size_t variant_count = shortest == tr || tr->matrix.settings.is_vectors ? 1 : 2;
    for (size_t v = 0; v < variant_count; v++)
        for (size_t i = 0; i < COUNT_OF(starts); i++)
            if (!try_config(t, variants[v], starts[i], record))
                return false;
    if (!record->all.count)
        return fail_data(t, "none of the classifiers that auto tries suits this data");
    trial leaders[REFINED];
    size_t count = MIN(record->all.count, REFINED);
    memcpy(leaders, record->all.items, count * sizeof *leaders);
    for (size_t i = 0; i < count; i++)
        if (!refine(t, leaders[i].ngrams > 1 ? tr : shortest, leaders[i], record))
            return false;
    trial *best = record->all.items;
    best->is_kept = true;
    if (best->ngrams != tr->matrix.settings.ngrams)
        *tr = *shortest;
    return draw_learning_curve(t, tr, *best, record);
}
