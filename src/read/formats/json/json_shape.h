/* Tells from a file's first bytes how its JSON is laid out, or what to do about a layout that we do
 * not read. */
#pragma once

#include "read/formats/format.h"
#include "read/formats/json/json_split.h"

typedef struct json_layout {
    bool is_lines;
    json_shape shape; /* if it is not */
} json_layout;

/* Appends to the cursor's carried bytes as much as it needs to see. */
bool find_json_layout(task *t, const source *s, cursor *at, json_layout *found);

/* Refuses an array whose first item, which starts with this byte, is an array or a string. */
bool check_first_item(task *t, const source *s, char byte);
