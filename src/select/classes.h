/* Resolves --class against the corpus's classes. */
#pragma once

#include "corpus/counts.h"

/* Looks up a name as the user typed it. An unknown name is a data error, with suggestions. */
bool find_class(task *t, const string_list *class_names, const char *typed, uint32_t *class);

/* Appends the ids of the named classes, or of all if none is named, in rising order. Skips, with a
 * warning, a class that has every document. Fails unless there are two classes to tell apart. */
bool choose_classes(task *t, const counts *c, const text_list *named, id_array *chosen);
