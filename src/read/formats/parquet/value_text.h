/* A Parquet value as the text of a cell. */
#pragma once

#include "read/formats/parquet/schema.h"
#include "read/formats/values.h"

/* `value` has the leaf's width. The text lies in it, in `out` or in the leaf's class names; its
 * data is NULL for NaN and for the class -1. False for bytes that have no text. */
bool leaf_value_text(const leaf *l, slice value, char out[static VALUE_SIZE], slice *text);
