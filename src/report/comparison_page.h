/* The page of `compare --report`. */
#pragma once

#include "evaluate/comparison.h"
#include "report/provenance.h"

bool write_comparison_page(task *t, const provenance *from, const comparison *c, output_file *file);
