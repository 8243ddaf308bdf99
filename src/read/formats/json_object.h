/* One line of JSON Lines as a series of named values, through YAJL. The keys of nested objects are
 * joined by dots. */
#pragma once

#include "base/wording.h"

#include <setjmp.h>

typedef enum json_event {
    JSON_VALUE, /* a string, number or boolean, as text; alone or as an item */
    JSON_NULL,
    JSON_LIST,  /* its items follow */
    JSON_NESTED /* an object, or a list within a list */
} json_event;

/* False stops the line; the task's error tells whether that was a failure. */
typedef bool json_visitor(void *context, slice key, json_event event, bool is_item, slice value);

typedef struct json_reader {
    task *task;
    json_visitor *visit;
    void *context;
    phrase problem; /* with the latest line, or "" */

    struct yajl_handle_t *handle;
    jmp_buf out_of_memory;
    buffer key, mended;
    ARRAY(size_t) key_starts; /* of each open object */
    size_t list_depth, objects;
    size_t closed_at; /* the offset after the latest closing brace */
} json_reader;

/* `line` is trimmed. False on a failure of the task; a malformed line only sets `problem`. */
bool json_read_object(json_reader *r, slice line);
void json_reader_release(json_reader *r);
