/* Keeps a new sheet of `suggest` from replacing one that somebody has filled in. */
#pragma once

#include "platform/output_file.h"

/* Fails with a usage error unless the file that `output` would replace is missing, is no sheet at
 * all, or is plainly one without a label. Beyond the new sheet's kept columns, one may hold labels.
 */
bool refuse_filled_sheet(task *t, const output_file *output, size_t kept_columns);
