/* The ways to make one list of k terms for all classes. `shared` starts empty. The first two
 * functions need source->lists. */
#pragma once

#include "select/class_worker.h"

/* Round-robin: each class in turn adds its best unchosen term, the largest class first. */
bool share_by_turns(task *t, const selection_source *source, pick_array *shared);

/* Terms rank by their best score in any class. */
bool share_by_maximum(task *t, const selection_source *source, pick_array *shared);

/* Terms rank by their mean score over the classes, weighted by size. A term is shown with the class
 * where it scores best, among the classes that admit it. */
bool share_by_mean(task *t, const selection_source *source, pick_array *shared);

/* Allocates the merits by which share_by_mean ranks, by term. `best` may be NULL. */
struct best_pick;
bool find_mean_merits(task *t, const selection_source *source, struct best_pick *best,
                      double **means);

/* In methods/forward.c: `forward` with one model for each class. If that would take too much time
 * or memory, it sets `is_too_large` and chooses nothing. */
bool share_by_forward(task *t, const selection_source *source, pick_array *shared,
                      bool *is_too_large);
