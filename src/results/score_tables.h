/* The tables of `axioms check`, `taylor` and `search`. Each is NULL on failure. */
#pragma once

#include "axioms/check/check.h"
#include "axioms/check/taylor.h"
#include "axioms/search/search.h"
#include "table/table.h"

termsift_table *axiom_table(task *t, const axiom_findings *found);
termsift_table *taylor_table(task *t, const taylor *expansion);
termsift_table *score_search_table(task *t, const score_search *s);
