/* The tables of `select` and `compare`. Each is in the task's pool, or NULL on failure. */
#pragma once

#include "evaluate/comparison.h"
#include "select/selection.h"
#include "table/table.h"

termsift_table *selection_table(task *t, const counts *c, const selection_request *request,
                                const pick_array *picks);
termsift_table *comparison_table(task *t, const comparison *c);
