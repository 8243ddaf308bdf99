/* Shares out the passages that a page has room for among its terms and classes. */
#pragma once

#include "query/explored_terms.h"
#include "query/passages.h"

/* Fills found->draws. The first are those of `rows`, in their order. */
bool plan_passages(task *t, const explored_terms *e, const pick_array *rows, passages *found);
