/* The table of `train`: what cross-validation found. */
#pragma once

#include "classify/train.h"
#include "table/table.h"

termsift_table *trials_table(task *t, const trials *record);

/* "svm on 1,000 terms; on 2,263 held-out documents, accuracy 0.912" */
bool describe_training(task *t, const termsift_model *m, const trials *record, buffer *out);
