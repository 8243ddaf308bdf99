/* The term settings in a model's JSON, and a check of the terms that were typed beside them. */
#pragma once

#include "read/formats/json/json_tree.h"
#include "text/settings.h"

/* `object` may be NULL, for the defaults. */
bool settings_from_json(json_tree *tree, const json_node *object, text_settings *s);

/* Warns if the tokenizer would never give some of the keys of `terms`, such as one in capitals. */
bool check_typed_terms(json_tree *tree, const json_node *terms, const text_settings *s);
