/* Shares out the passages that a page has room for among its terms and classes. */
#pragma once

#include "query/passages.h"
#include "report/explorer/explored_terms.h"

/* Fills found->draws. The first are those of `rows`, in their order. */
bool plan_passages(task *t, const explored_terms *e, const pick_array *rows, passages *found);
