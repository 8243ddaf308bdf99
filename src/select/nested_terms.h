/* Under --phrases, takes the terms that repeat each other out of a class's list. */
#pragma once

#include "select/selection.h"

/* Leaves the first `k` picks that are no repeats. */
bool drop_nested_terms(task *t, const counts *c, size_t k, pick_array *list);
