/* The order of classes on terminals and pages: those that are numbers come first, by value, and the
 * others keep the order that they had. Files keep the order of the bytes. */
#pragma once

#include "base/sort.h"
#include "table/table.h"

/* A column of reals whose name starts so is that of one class. */
#define CLASS_COLUMN_PREFIX "p_"

/* The key of a class, for a stable sort. */
uint64_t class_key(slice name);

/* Sorts items whose values are ids in `names`. It replaces their keys. */
bool sort_classes(task *t, const string_list *names, keyed *items, size_t count);

/* Makes a table with the columns of classes in order, and the rows too if the table is_by_class.
 * It shares all else with `table`. */
bool order_by_class(task *t, const termsift_table *table, termsift_table *ordered);
