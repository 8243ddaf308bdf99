/* The page of `test --report`. */
#pragma once

#include "classify/testing.h"
#include "report/page_file.h"

bool write_test_page(task *t, const termsift_data *data, const test_result *result,
                     output_file *file);
