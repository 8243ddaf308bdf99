/* One list of k terms for all classes. */
#pragma once

#include "select/class_worker.h"

/* These two draw on each class's own best k. */

/* Each class adds its best unchosen term in turn, the largest class first. */
bool share_by_turns(task *t, const counts *c, const pick_array *lists, size_t list_count, size_t k,
                    pick_array *shared);

/* Terms rank by their best score in any class. */
bool share_by_maximum(task *t, const counts *c, const pick_array *lists, size_t list_count,
                      size_t k, pick_array *shared);

/* Terms rank by their mean score over the classes, weighted by size. A term is shown with the class
 * where it scores best, among those that admit it. */
bool share_by_mean(task *t, const selection_source *source, pick_array *shared);

/* The merits by which share_by_mean ranks, by term. */
bool find_mean_merits(task *t, const selection_source *source, double **means);
