/* One JSON object as a series of named values. The keys of nested objects are joined by dots. */
#pragma once

#include "base/wording.h"

typedef enum json_event {
    JSON_VALUE,  /* a string or boolean, as text; alone or as an item */
    JSON_NUMBER, /* as it is written, which may be Infinity */
    JSON_NULL,   /* or NaN */
    JSON_LIST,   /* its items follow */
    JSON_NESTED  /* an object, whose members follow; or an item that is an object or a list */
} json_event;

/* False stops the object; the task's error tells whether that was a failure. The key lasts for the
 * call, and the value until the next object is read. For JSON_NESTED it is the opening bracket. */
typedef bool json_visitor(void *context, slice key, json_event event, bool is_item, slice value);

/* A value as it stands in the text, with its own key. Its slices last until the next object. */
typedef struct json_token {
    size_t depth; /* 1 for the object's own members */
    slice key, value;
    json_event event;
    const char *start, *value_start; /* in the reader's `text`; the first is at the key */
} json_token;

/* Set the first three fields, or `take` in place of `visit`, and zero the rest. */
typedef struct json_reader {
    task *task;
    json_visitor *visit;
    void *context;
    bool (*take)(void *context, const json_token *token);
    bool is_unbalanced; /* the problem is that the object ends too early or too late */
    phrase problem;     /* with the latest object, or "" */
    size_t problem_at;  /* an offset in its text; 0 if no one place is at fault */

    struct json_walker *walker;
    size_t capacity, reserved; /* the walker's longest text, and its memory */
    buffer text, unescaped, key;
    ARRAY(size_t) key_ends; /* by depth: the size of the key of the open container there */
    size_t list_depth;      /* of the outermost open list, or 0 */
    bool has_escapes;
} json_reader;

/* `text` is trimmed. False on a failure of the task; a malformed object only sets `problem`. */
bool json_read_object(json_reader *r, slice text);

/* The same for a whole file, which may have white space around its object. */
bool json_read_file(json_reader *r, slice text);
void json_reader_release(json_reader *r);
