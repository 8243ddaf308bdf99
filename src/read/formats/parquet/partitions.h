/* The columns that Hive, Spark and others keep in a file's path, as in label=spam/part-0.parquet.
 */
#pragma once

#include "base/string_list.h"

/* Adds the columns that `names` lacks, and for each a value, which is empty for null. Of two
 * folders with one name, the inner counts. */
bool read_partitions(task *t, const char *path, string_list *names, string_list *values);
