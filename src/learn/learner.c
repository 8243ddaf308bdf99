#include "learn/learner.h"

static const learner *const learners[] = {
    &svm_learner,        &logistic_learner,   &nb_learner,      &bernoulli_learner,
    &complement_learner, &nbsvm_learner,      &rocchio_learner, &knn_learner,
    &perceptron_learner, &kernel_svm_learner, &lm_learner,      &extreme_svm_learner};

const learner *learner_at(size_t index)
{
    return index < COUNT_OF(learners) ? learners[index] : NULL;
}

bool report_passes(task *t, double passes)
{
    enum { HALFWAY = 4, PARTS_OF_A_PASS = 100 };
    uint64_t done = (uint64_t)(passes * PARTS_OF_A_PASS);
    return report_progress(t, "training", done, done + (uint64_t)HALFWAY * PARTS_OF_A_PASS);
}

const learner *learner_named(slice name)
{
    for (size_t i = 0; i < COUNT_OF(learners); i++)
        if (slice_is(name, learners[i]->name))
            return learners[i];
    return NULL;
}
