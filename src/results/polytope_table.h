/* The tables of `axioms vertices`. */
#pragma once

#include "axioms/polytope/polytope.h"
#include "table/table.h"

/* A row for each vertex, and the parts "counts" and "basis". */
termsift_table *vertex_table(task *t, const polytope *p);

/* A row for each equation and inequality. It is shown as the input of lrs. */
termsift_table *constraint_table(task *t, const polytope *p);
