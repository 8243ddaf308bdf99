#include "classify/model.h"

bool model_hand_over(task *t, const termsift_model *made, termsift_model **result)
{
    termsift_model *m = handle_new(made, sizeof *m);
    if (!m)
        return fail_memory(t);
    pool *owner = &m->memory;
    block_adopt(owner, &m->block);
    pool_adopt(owner, m->class_sizes);
    pool_adopt(owner, m->file.items);
    strings_adopt(owner, &m->class_names);
    strings_adopt(owner, &m->training.names);
    strings_adopt(owner, &m->training.values);
    strings_adopt(owner, &m->notes.names);
    strings_adopt(owner, &m->notes.values);
    strings_adopt(owner, &m->columns.text);
    strings_adopt(owner, &m->columns.label);
    strings_adopt(owner, &m->class_options);
    strings_adopt(owner, &m->rejection.label);
    hierarchy_adopt(owner, &m->hierarchy);
    predictor_adopt(owner, &m->predictor);
    pool_adopt(owner, m->calibration.slopes);
    pool_adopt(owner, m->calibration.offsets);
    pool_adopt(owner, m->calibration.thresholds);
    bool ok = guard_remember(t, owner, &m->inputs) && settings_adopt(t, owner, &m->block.settings);
    if (!ok)
        handle_free(m);
    *result = ok ? m : NULL;
    return ok;
}

void termsift_model_free(termsift_model *model)
{
    handle_free(model);
}

bool model_complete_columns(task *t, termsift_model *m)
{
    return strings_count(&m->columns.text) || strings_add(t, &m->columns.text, slice_of("text"));
}

bool model_is_joint(const termsift_model *m)
{
    for (size_t i = 0; i < strings_count(&m->training.names); i++)
        if (slice_is(strings_at(&m->training.names, i), "multiclass"))
            return slice_is(strings_at(&m->training.values, i), "joint") &&
                   !m->calibration.is_multilabel;
    return false;
}

bool model_check_input(task *t, const termsift_model *m, bool is_vectors)
{
    return is_vectors == model_settings(m)->is_vectors ||
           fail_data(t, "the model was trained on %s, and this input is %s",
                     is_vectors ? "text" : "svmlight vectors",
                     is_vectors ? "svmlight vectors" : "text");
}
