#include "classify/model.h"

#include <stdlib.h>

static void adopt_strings(pool *owner, string_list *list)
{
    pool_adopt(owner, list->bytes.items);
    pool_adopt(owner, list->ends.items);
}

bool model_hand_over(task *t, const termsift_model *made, termsift_model **result)
{
    char *stem = copy_text(t, slice_of(made->settings.stem));
    char *unicode_version = copy_text(t, slice_of(made->settings.unicode_version));
    if (!stem || !unicode_version)
        return false;
    termsift_model *m = malloc(sizeof *m);
    if (!m)
        return fail_memory(t);
    *m = *made;
    pool *owner = &m->memory;
    pool_init(owner, UINT64_MAX);
    m->settings.stem = stem;
    m->settings.unicode_version = unicode_version;
    pool_adopt(owner, stem);
    pool_adopt(owner, unicode_version);
    pool_adopt(owner, m->terms.slots);
    pool_adopt(owner, m->class_sizes);
    adopt_strings(owner, &m->settings.stopwords);
    adopt_strings(owner, &m->terms.list);
    adopt_strings(owner, &m->class_names);
    adopt_strings(owner, &m->setting_names);
    adopt_strings(owner, &m->setting_values);
    classifier_adopt(owner, &m->classifier);
    calibration_adopt(owner, &m->calibration);
    *result = m;
    return true;
}

void termsift_model_free(termsift_model *model)
{
    if (model)
        pool_destroy(&model->memory);
    free(model);
}

bool model_is_joint(const termsift_model *m)
{
    for (size_t i = 0; i < strings_count(&m->setting_names); i++)
        if (slice_is(strings_at(&m->setting_names, i), "multiclass"))
            return slice_is(strings_at(&m->setting_values, i), "joint") &&
                   !m->calibration.is_multilabel;
    return false;
}

bool model_check_options(task *t, const termsift_model *m)
{
    if (!m)
        return fail_usage(t, "the model is NULL");
    text_settings asked;
    termsift_options *o = options_with_presets(t, t->job->options, (const char *const[]){NULL});
    if (!o)
        return false;
    if (!option_given(o, "tokenizer")) /* a stop list goes through it */
        o->tokenizer = m->settings.tokenizer;
    if (!settings_from_options(t, o, &asked))
        return false;
    const char *differing = settings_difference(&asked, &m->settings, o);
    return !differing ||
           fail_usage(t,
                      "--%s contradicts the model, which keeps the one it was trained with; "
                      "leave it out",
                      differing);
}

bool model_check_input(task *t, const termsift_model *m, bool is_vectors)
{
    return is_vectors == m->settings.is_vectors ||
           fail_data(t, "the model was trained on %s, and this input is %s",
                     is_vectors ? "text" : "svmlight vectors",
                     is_vectors ? "svmlight vectors" : "text");
}
