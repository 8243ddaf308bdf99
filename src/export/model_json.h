/* A linear model as JSON, for other programs and for people to edit. docs/reference/files.md has
 * the format. */
#pragma once

#include "classify/model.h"

enum { MODEL_JSON_VERSION = 1 };

#define UNKNOWN_RULE_NAMES "ordinary|scored|prior"

/* `name` is the stream's, for messages. */
bool model_json_write(task *t, const termsift_model *m, FILE *stream, const char *name);
bool model_json_read(task *t, const char *path, termsift_model *m);

/* What weights go by: the classes' names, or by pairs such names as "b vs a". */
bool name_outputs(task *t, const string_list *classes, bool by_pairs, string_set *names);
