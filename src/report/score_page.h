/* The page of `axioms check --report`. */
#pragma once

#include "axioms/check/check.h"
#include "report/html.h"

bool write_score_page(task *t, const surface *s, const axiom_findings *found, output_file *file);
