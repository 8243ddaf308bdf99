/* The table of `inspect`. */
#pragma once

#include "classify/model.h"
#include "report/table.h"

termsift_table *model_table(task *t, const termsift_model *m);
