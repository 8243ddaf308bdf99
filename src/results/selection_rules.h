/* A selection as a rules file. */
#pragma once

#include "select/selection.h"
#include "table/table.h"

/* Adds the part "rules_file". */
bool write_selection_rules(task *t, const counts *c, const text_request *terms, const selection *s,
                           termsift_table *table);
