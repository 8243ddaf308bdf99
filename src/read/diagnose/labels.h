/* Checks and normalises the spelling of labels. */
#pragma once

#include "base/string_list.h"

/* Warns of labels that are probably one class, or have quotes or brackets around them. It fails
 * only for lack of memory. */
bool labels_check(task *t, const string_list *sorted_names);

/* "+1" and "1.0" become "1". Anything but a decimal number is returned as it is. */
slice plain_number(slice s);
