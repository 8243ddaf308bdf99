/* Weight tables in which each row's weights are whole multiples of a power of two, its step. Most
 * of them are 0, and the rest take about a byte each in a file. */
#pragma once

#include "learn/predictors/weight_table.h"

/* A row's `use` is the sum of its feature's squared values in the documents to come, on any scale.
 * An error e in one of its weights adds use * e^2 to the squared error of the outputs. For a given
 * size that sum is least if every row has a step of grain / sqrt(use). */

/* The grain that makes the squared error about `share` of the sum of use * weight^2. */
double grain_for_error(const weight_table *table, const float *uses, double share);

bool weight_table_round(task *t, const weight_table *exact, const float *uses, double grain,
                        weight_table *rounded);

/* For weights that were rounded before: gives each row the largest step that keeps them. A row that
 * has been changed since is rounded to the 23 bits of its largest weight. A table with weights too
 * large for any step stays exact. */
bool weight_table_find_steps(task *t, weight_table *table);

/* For weight_table_put and weight_table_get. */
void rounded_table_put(binary_writer *w, const weight_table *table);
bool rounded_table_get(task *t, binary_reader *r, weight_table *table);
