/* The table of `inspect`. */
#pragma once

#include "classify/inspection.h"
#include "table/table.h"

termsift_table *model_table(task *t, const termsift_model *m, const inspection *found);
