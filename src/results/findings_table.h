/* The tables of `search` and `suggest`. */
#pragma once

#include "query/findings.h"
#include "table/table.h"

termsift_table *search_table(task *t, const findings *found);
termsift_table *suggestion_table(task *t, const findings *found);
