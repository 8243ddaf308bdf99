/* The table of `test`. */
#pragma once

#include "classify/testing.h"
#include "table/table.h"

termsift_table *test_table(task *t, const test_result *result);

/* How well one class was labelled, which `match` tells of each rule too. */
extern const table_column outcome_columns[7];
bool add_outcome(task *t, termsift_table *table, slice name, class_outcome c);
