/* The table of `test`. */
#pragma once

#include "classify/testing.h"
#include "report/table.h"

termsift_table *test_table(task *t, const test_result *result);
