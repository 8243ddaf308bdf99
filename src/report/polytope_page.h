#pragma once

#include "axioms/polytope/polytope.h"
#include "report/provenance.h"

bool write_polytope_page(task *t, const provenance *from, const polytope *p, output_file *file);
