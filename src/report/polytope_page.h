#pragma once

#include "axioms/polytope.h"
#include "report/page_file.h"

bool write_polytope_page(task *t, const polytope *p, output_file *file);
