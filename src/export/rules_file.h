/* Writes selected terms as a rules file for `match`, with one rule for each class. */
#pragma once

#include "select/selection.h"
#include "table/table.h"

/* Stores the text in the table's part "rules_file", where table_write looks for it. Fails for
 * vectors, for a shared list, and for a class whose name or rule no rules file could hold. */
bool add_rules_file_part(task *t, const counts *c, const text_request *terms, const selection *s,
                         termsift_table *table);
