/* What the first rows of a CSV or TSV file say: its separator and its columns. */
#pragma once

#include "read/formats/format.h"

bool csv_begin(task *t, source *s, slice *head);
