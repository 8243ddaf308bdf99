/* The target of each format of documents. */
#pragma once

#include "harness.h"

/* The documents, notes and errors must be the same in one batch on the scalar kernels as in tiny
 * batches on the vector ones. */
void fuzz_reader(slice input, const char *settings, menu choices);
