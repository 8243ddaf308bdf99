/* --classifier auto: cross-validates some recipes with and without word pairs, then other strengths
 * of regularisation for the best two. An option that the user gave stays as it is. */
#include "classify/train.h"

enum { MOST_CHOICES = 7, REFINED = 2 };

/* Of equals, the earlier is kept. */
static const char *const starts[][MOST_CHOICES] = {
    {"classifier", "svm"},
    {"classifier", "svm", "weighting", "lnc"},
    {"classifier", "svm", "weighting", "btc"},
    {"classifier", "svm", "weighting", "bns"},
    {"classifier", "nbsvm"},
    {"classifier", "logistic"},
    {"classifier", "nb", "alpha", "0.3"},
    {"classifier", "complement-nb", "alpha", "0.3", "weighting", "ltc"},
};

static bool is_same_recipe(const trial *a, const recipe *r, uint64_t ngrams)
{
    const termsift_options *o = a->recipe.options;
    return a->ngrams == ngrams && a->recipe.learner == r->learner &&
           strcmp(o->weighting, r->options->weighting) == 0 && o->cost == r->options->cost &&
           o->alpha == r->options->alpha;
}

/* Keeps the trials in order, the best first. A recipe that does not suit the data is passed over.
 */
static bool try_recipe(task *t, training *tr, const char *const *choices, trials *record)
{
    trial one = {.choices = choices};
    if (!recipe_make(t, choices, tr, &one.recipe))
        return false;
    for (size_t i = 0; i < record->all.count; i++)
        if (is_same_recipe(&record->all.items[i], &one.recipe, tr->matrix.settings.ngrams))
            return true;
    task probe = *t;
    bool is_svm = one.recipe.learner == &svm_learner;
    if (!check_recipe_suits(is_svm ? t : &probe, tr, &one.recipe))
        return !is_svm;
    if (!is_svm && t->job->options->multiclass == MULTICLASS_JOINT)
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
    bool has_cost = slice_is_among(slice_of("cost"), from.recipe.learner->settings);
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        const char **choices;
        buffer value = {0};
        double usual = has_cost ? from.recipe.options->cost : from.recipe.options->alpha;
        if (option_given(t->job->options, has_cost ? "cost" : "alpha"))
            return true;
        if (!NEW(t, choices, MOST_CHOICES + 2) ||
            !buffer_print(t, &value, "%g", usual * factors[i]))
            return false;
        choices[0] = has_cost ? "cost" : "alpha";
        choices[1] = value.items;
        memcpy(choices + 2, from.choices, MOST_CHOICES * sizeof *choices);
        if (!try_recipe(t, tr, choices, record))
            return false;
    }
    return true;
}

/* The same rows and folds without the n-grams, which are the terms with a space. */
static bool drop_ngrams(task *t, const training *from, training *tr)
{
    if (!training_shrink(t, from, 1, tr) || !NEW(t, tr->matrix.rows.items, from->matrix.rows.count))
        return false;
    tr->matrix.settings.ngrams = 1;
    for (size_t r = 0; r < from->matrix.rows.count; r++) {
        matrix_row row = from->matrix.rows.items[r];
        ARRAY(matrix_entry) kept = {0};
        if (!array_reserve(t, &kept, row.entry_count / 2 + 1))
            return false;
        for (const matrix_entry *e = row.entries; e < row.entries + row.entry_count; e++)
            if (!slice_has(strings_at(&from->matrix.terms, e->term), ' ') &&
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

bool search_recipes(task *t, training *tr, trials *record)
{
    training words;
    training *shortest = tr;
    if (!option_given(t->job->options, "ngrams") && !drop_ngrams(t, tr, shortest = &words))
        return false;
    training *variants[] = {shortest, tr};
    size_t variant_count = shortest == tr || tr->matrix.settings.is_vectors ? 1 : 2;
    for (size_t v = 0; v < variant_count; v++)
        for (size_t i = 0; i < COUNT_OF(starts); i++)
            if (!try_recipe(t, variants[v], starts[i], record))
                return false;
    if (!record->all.count)
        return fail_data(t, "none of the classifiers that auto tries suits this data");
    trial leaders[REFINED];
    size_t count = MIN(record->all.count, REFINED);
    memcpy(leaders, record->all.items, count * sizeof *leaders);
    for (size_t i = 0; i < count; i++)
        if (!refine(t, leaders[i].ngrams == tr->matrix.settings.ngrams ? tr : shortest, leaders[i],
                    record))
            return false;
    trial *best = record->all.items;
    best->is_kept = true;
    if (best->ngrams != tr->matrix.settings.ngrams)
        *tr = *shortest;
    return draw_learning_curve(t, tr, *best, record);
}
