/* One list that `forward` chooses for all classes at once. */
#pragma once

#include "select/class_worker.h"

/* If the classes are too many for a model each, it sets `is_too_large` and chooses nothing. */
bool share_by_forward(task *t, const selection_source *source, pick_array *shared,
                      bool *is_too_large);
