/* One thread's workspace for choosing terms on a fold's training documents, and measuring them. */
#pragma once

#include "evaluate/criteria.h"
#include "select/method.h"

typedef struct fold_worker {
    id_array fold_of; /* by row; only under bonds */
    sides all, train, test;
    uint32_t taken_class; /* 1 + the class of fold_worker_take_class, or 0 */
    lnc_index weights;    /* of `all`, if that is a small part of the documents */
    problem problem;
    selector selector;
    id_lists lists; /* the chosen terms, by method */
    incidence test_incidence;
    evaluator evaluator;
    ARRAY(bool) is_noise, is_noise_at; /* by matrix term; by position in one list */
} fold_worker;

/* Fills `all`, unless the worker's previous fold was of the same class. */
static inline bool fold_worker_take_class(task *t, fold_worker *w, const dataset *d, uint32_t class)
{
    if (w->taken_class == class + 1)
        return true;
    w->taken_class = class + 1;
    lnc_index_release(&w->weights);
    return dataset_sides(t, d, class, &w->all) &&
           (!d->lnc_scores || w->all.rows.count > d->matrix.rows.count / 4 ||
            lnc_index_narrow(t, &d->matrix, &d->weights, &w->all.rows, &w->weights));
}

/* Makes the problem of `train`, with the terms that `is_allowed` marks (NULL: all). */
static inline bool fold_worker_pose(task *t, fold_worker *w, const dataset *d,
                                    const bool *is_allowed, random_stream random)
{
    if (!problem_make(t, &w->problem, d, &w->train, is_allowed))
        return false;
    if (w->weights.starts)
        w->problem.index = &w->weights;
    return selector_open_problem(t, &w->selector, &w->problem, random);
}

/* Readies the selector to run any of the methods on `train`. */
static inline bool fold_worker_open(task *t, fold_worker *w, const dataset *d,
                                    const method_array *methods, uint32_t class, size_t fold)
{
    random_stream random = random_branch(class_random(t, &d->counts, class), fold);
    return fold_worker_pose(t, w, d, NULL, random) &&
           problem_need_incidence(t, &w->problem, methods_take_any_sign(methods));
}

static inline void fold_worker_release(fold_worker *w)
{
    lnc_index_release(&w->weights);
    problem_release(&w->problem);
    selector_release(&w->selector);
    incidence_release(&w->test_incidence);
    evaluator_release(&w->evaluator);
}
