/* The page of `test --report`. */
#pragma once

#include "classify/testing.h"
#include "report/provenance.h"

bool write_test_page(task *t, const provenance *from, const test_result *result, output_file *file);
