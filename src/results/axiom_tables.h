/* The tables of the `axioms` commands. Each is in the task's pool, or NULL on failure. */
#pragma once

#include "axioms/check/check.h"
#include "axioms/check/taylor.h"
#include "axioms/polytope/polytope.h"
#include "axioms/search/search.h"
#include "table/table.h"

termsift_table *axiom_table(task *t, const axiom_findings *found);
termsift_table *taylor_table(task *t, const taylor *expansion);
termsift_table *score_search_table(task *t, const score_search *s);

/* A row for each vertex, and the parts "counts" and "basis". Uses the task's threads. */
termsift_table *vertex_table(task *t, const polytope *p);

/* A row for each equation and inequality. A terminal shows it in the input format of lrs. */
termsift_table *constraint_table(task *t, const polytope *p);
