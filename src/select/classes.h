/* Which classes a job is about. */
#pragma once

#include "corpus/counts.h"

/* The class that --class names. */
bool find_class(task *t, const string_list *class_names, const char *typed, uint32_t *class);

/* Those named, or all, in byte order. Fails unless there are two classes to tell apart. */
bool choose_classes(task *t, const counts *c, const text_list *named, id_array *chosen);
