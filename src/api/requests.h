/* Requests that several jobs resolve from their options. Each refuses what cannot go together, so
 * that a mistake shows before any reading. */
#pragma once

#include "api/job.h"
#include "classify/model.h"
#include "classify/prediction.h"
#include "classify/train/training_config.h"
#include "select/selection.h"

static inline bool lists_phrases(const termsift_options *o)
{
    return o->phrases || o->phrases_only;
}

/* For `select`. */
bool resolve_selection(task *t, const termsift_options *o, selection_request *request);

/* For the jobs whose -k is optional and chooses one list for all classes; without it, k is 0.
 * The request comes with its settings. `usual_method` counts if --method is not given. */
bool resolve_term_limit(task *t, const termsift_options *o, const char *usual_method,
                        selection_request *request);

/* For `train`, and for the model that `audit` judges labels by. */
bool resolve_training(task *t, const termsift_options *o, training_request *request);

/* Refuses a NULL model, and options of terms that contradict it. */
bool check_model_options(task *t, const call *c);

/* The same, then --top and --abstain. */
bool resolve_answer_policy(task *t, const call *c, answer_policy *policy);

/* The last --method, as for any option that takes one value. */
static inline const char *method_name(const termsift_options *o, const char *usual)
{
    return o->methods.count ? o->methods.items[o->methods.count - 1] : usual;
}
