/* Trains by one config: on the folds, on the whole, or both at once. */
#pragma once

#include "classify/train/held_scores.h"
#include "classify/train/training_config.h"
#include "features/block.h"

/* The block has its weighting and factors; its terms are those of the split's feature list. */
typedef struct classifier {
    feature_block block;
    predictor predictor;
} classifier;

/* The block that training on all the documents uses, and how many of its features, from the first,
 * are in more than one of them. */
bool plan_features(task *t, const training *tr, const training_config *config, feature_block *b,
                   size_t *shared);

/* Trains on a split that has its features, and links the matrix's terms to the result. The task's
 * pool is left with the workspace too. */
bool fit_one_split(task *t, const training *tr, const training_config *config, const split *s,
                   classifier *fitted, term_links *links);

/* Either `whole` or `held` may be NULL.
 * Terms are chosen and weighted anew in each fold, so nothing leaks into its scores. */
bool fit_config(task *t, training *tr, const training_config *config, classifier *whole,
                held_scores *held);

/* Chooses the terms of the whole, of the folds, or of both, and runs the job on each in parallel.
 */
typedef bool split_job(void *context, task *t, const split *s);
bool run_on_splits(task *t, training *tr, bool with_whole, bool with_folds, split_job *work,
                   void *context);
