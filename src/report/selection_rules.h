/* A selection as a rules file. */
#pragma once

#include "select/selection.h"

bool write_selection_rules(task *t, const counts *c, const selection_request *request,
                           const pick_array *picks, buffer *out);
