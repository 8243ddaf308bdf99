/* Gives a job's sparse rows to its caller. */
#pragma once

#include "api/job.h"
#include "corpus/sparse_rows.h"

/* `terms` may be NULL. */
bool return_matrix(task *t, call *c, sparse_rows rows, termsift_table *terms);
