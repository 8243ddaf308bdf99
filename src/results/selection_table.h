/* The table of `select`. */
#pragma once

#include "select/selection.h"
#include "table/table.h"

termsift_table *selection_table(task *t, const counts *c, const selection_request *request,
                                const pick_array *picks);
