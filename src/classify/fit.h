/* Trains by one recipe: on the folds, on the whole, or both at once. */
#pragma once

#include "classify/classifier.h"
#include "classify/recipe.h"
#include "classify/splits.h"

/* `held_scores` has room for each held-out row's score for each class. Either it or `whole` may be
 * NULL. Terms are chosen and weighted anew in each fold, so nothing leaks into its scores. */
bool fit_recipe(task *t, training *tr, const recipe *r, classifier *whole, float *held_scores);
