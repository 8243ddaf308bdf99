/* Hugging Face's datasets stores classes as numbers, and their names as JSON beside the schema. */
#pragma once

#include "base/string_list.h"

#define CLASS_NAMES_KEY "huggingface"

/* Allocates a list of names for each column. All are empty if the JSON is empty or malformed. */
bool read_class_names(task *t, slice json, const string_list *columns, string_list **names);
