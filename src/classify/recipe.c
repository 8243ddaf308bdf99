#include "classify/recipe.h"

#include "base/wording.h"

bool is_auto(const termsift_options *o)
{
    return slice_is(slice_of(o->classifier), "auto");
}

static bool find_learner(task *t, const char *name, const learner **found)
{
    if ((*found = learner_named(slice_of(name))))
        return true;
    buffer known = {0};
    for (size_t i = 0; learner_at(i); i++)
        if (!buffer_print(t, &known, "%s, ", learner_at(i)->name))
            return false;
    return fail_usage(t, "there is no classifier '%s'; there are %sand auto",
                      shown(slice_of(name)).text, buffer_slice(&known).data);
}

static bool choose_weighting(task *t, recipe *r)
{
    const char *name = r->options->weighting;
    r->weighs_by_bns = strcmp(name, "bns") == 0;
    if (!weighting_parse(t, r->weighs_by_bns ? "btc" : name, &r->weighting))
        return fail_usage(t,
                          "--weighting takes bns, or three letters (n, l, a or b; n or t; n or c) "
                          "such as ltc, not '%s'",
                          shown(slice_of(name)).text);
    if (r->learner->traits & LEARNER_NEEDS_PRESENCE && strcmp(name, "bnn") != 0)
        return fail_usage(t, "%s sees only whether a term occurs, so its --weighting is bnn",
                          r->learner->name);
    if (r->learner->traits & LEARNER_NEEDS_COSINES)
        r->weighting.length = 'c';
    return true;
}

/* Short texts are best served by a looser fit, and a few terms by a closer one. */
static double usual_svm_cost(const training *tr)
{
    const matrix *m = &tr->matrix;
    if (m->settings.is_vectors)
        return 1;
    if (tr->request)
        return fmin(fmax(10 / sqrt((double)tr->request->k), 0.5), 1);
    uint64_t entries = 0;
    for (size_t r = 0; r < m->rows.count; r++)
        entries += m->rows.items[r].entry_count;
    double mean = (double)entries / (double)MAX(m->rows.count, 1);
    return fmin(fmax(sqrt(mean) / 12, 0.25), 1);
}

bool recipe_make(task *t, const char *const *choices, const training *tr, recipe *r)
{
    static const char *const as_they_are[] = {"weighting", "nnn", NULL};
    /* docs/performance.md has the cross-validation behind these. */
    char cost[16] = "1";
    const char *balance = tr->is_multilabel                             ? "0.25"
                          : strings_count(&tr->matrix.class_names) == 2 ? "0.5"
                                                                        : "0";
    const char *const usual[] = {"weighting", "ltc",     "cost",  cost, "tolerance",
                                 "0.1",       "balance", balance, NULL};
    *r = (recipe){0};
    termsift_options *o = options_with_presets(t, t->job->options, choices);
    if (!o)
        return false;
    for (const char *const *pair = choices; *pair; pair += 2)
        if (strcmp(pair[0], "classifier") == 0)
            o->classifier = pair[1];
    if (!find_learner(t, o->classifier, &r->learner))
        return false;
    if (r->learner == &svm_learner)
        snprintf(cost, sizeof cost, "%.2f", usual_svm_cost(tr));
    bool keeps_values =
        tr->matrix.settings.is_vectors && !(r->learner->traits & LEARNER_NEEDS_PRESENCE);
    return (!keeps_values || (o = options_with_presets(t, o, as_they_are))) &&
           (o = options_with_presets(t, o, r->learner->defaults)) &&
           (r->options = options_with_presets(t, o, usual)) && choose_weighting(t, r);
}

static bool is_read(const recipe *r, slice name, bool is_multilabel)
{
    const learner *l = r->learner;
    return slice_is_among(name, l->settings) && !(is_multilabel && slice_is(name, "multiclass")) &&
           !(l->idle_settings && slice_is_among(name, l->idle_settings(r->options)));
}

static bool is_for_some_learner(slice name)
{
    for (size_t i = 0; learner_at(i); i++)
        if (slice_is_among(name, learner_at(i)->settings))
            return true;
    return false;
}

static void warn_of_unused_options(task *t, const recipe *r)
{
    for (const option_group *g = option_groups; g < option_groups + option_group_count; g++)
        for (const option *o = g->options; o < g->options + g->count; o++) {
            slice name = slice_of(o->name);
            if (option_given(t->job->options, o->name) && is_for_some_learner(name) &&
                !is_read(r, name, false))
                warn(t, "--%s has no effect on %s%s", o->name, r->learner->name,
                     slice_is_among(name, r->learner->settings) ? " with these options" : "");
        }
}

bool check_training_options(task *t)
{
    const termsift_options *o = t->job->options;
    if (o->classes.count || o->protocol || o->shared || option_given(o, "until-separated"))
        return fail_usage(t, "train takes none of --class, --shared, --protocol and "
                             "--until-separated");
    recipe r;
    const char *const choices[] = {is_auto(o) ? "classifier" : NULL, "svm", NULL};
    if (!recipe_make(t, choices, &(training){0}, &r))
        return false;
    if (o->multiclass == MULTICLASS_JOINT && r.learner != &svm_learner)
        return fail_usage(t, "--multiclass joint is Crammer and Singer's SVM, so it needs "
                             "--classifier svm");
    if (!is_auto(o))
        warn_of_unused_options(t, &r);
    return true;
}

static bool add_setting(task *t, const recipe *r, slice name, string_list *names,
                        string_list *values)
{
    buffer value = {0};
    return strings_add(t, names, name) &&
           option_print(t, r->options, strings_at(names, strings_count(names) - 1).data, &value) &&
           strings_add(t, values, buffer_slice(&value));
}

bool recipe_settings(task *t, const recipe *r, bool is_multilabel, string_list *names,
                     string_list *values)
{
    if (!add_setting(t, r, slice_of("weighting"), names, values))
        return false;
    for (slice rest = slice_of(r->learner->settings), name; slice_next_word(&rest, &name);) {
        bool is_derived = slice_is(name, "gamma") && !option_given(r->options, "gamma");
        if (is_read(r, name, is_multilabel) && !is_derived &&
            !add_setting(t, r, name, names, values))
            return false;
    }
    return true;
}
