/* The table of `compare`. */
#pragma once

#include "evaluate/comparison.h"
#include "table/table.h"

termsift_table *comparison_table(task *t, const comparison *c);
