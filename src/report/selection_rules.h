/* A selection as a rules file. */
#pragma once

#include "report/table.h"
#include "select/selection.h"

/* Adds the part "rules_file". */
bool write_selection_rules(task *t, const counts *c, const selection_request *request,
                           const pick_array *picks, termsift_table *table);
