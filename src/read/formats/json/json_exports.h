/* Knows the exports of labelling tools whose labels are not where they seem to be. */
#pragma once

#include "read/first_rows.h"
#include "read/formats/format.h"

/* Call it after plan_columns. It fails, with what to do, only where no option has named a label. */
bool check_export(task *t, const source *s, const first_rows *first);
