/* Hugging Face's datasets stores classes as numbers, and their names as JSON in the footer. */
#pragma once

#include "read/formats/parquet/footer.h"
#include "read/formats/parquet/schema.h"

/* Gives the leaves their class names. If the JSON is malformed, the numbers stay as they are. */
bool read_class_names(task *t, const footer *f, const string_list *columns, leaf_array *leaves);
