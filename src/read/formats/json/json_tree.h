/* A JSON file that holds one object, read whole. It is for files that people edit, so each error
 * names its line and column. */
#pragma once

#include "base/string_list.h"
#include "read/formats/json/json_object.h"

typedef enum json_type { AN_OBJECT, A_LIST, A_TEXT, A_NUMBER, A_BOOLEAN, A_NULL } json_type;

/* A value. What it contains follows it in the tree's array. */
typedef struct json_node {
    slice key, text;
    uint32_t descendants, count; /* `count` is of its own members or items */
    uint32_t offset;
    json_type type;
} json_node;

typedef struct json_tree {
    task *task;
    const char *name;
    json_reader reader;
    ARRAY(json_node) nodes; /* the first is the object itself */
    id_array open;          /* the containers that the latest value lies in */
} json_tree;

/* Call json_tree_close even after a failure. A brace too many or too few shows only at the end of
 * the file, but earlier as a key out of place. So it is left to json_tree_check_end, which the
 * caller calls after it has read the nodes. */
bool json_tree_read(task *t, const char *path, json_tree *tree);
bool json_tree_check_end(json_tree *tree);
void json_tree_close(json_tree *tree);

/* Goes through a container's own values. It may be NULL. */
#define FOR_EACH_JSON(name, container)                                   \
    for (const json_node *(name) = (container) ? (container) + 1 : NULL; \
         (name) && (name) <= (container) + (container)->descendants;     \
         (name) += 1 + (name)->descendants)

/* Such as "model.json, line 3, column 7" */
phrase json_place(const json_tree *tree, const json_node *at);

void json_set_error(json_tree *tree, const json_node *at, const char *format, ...) PRINTF_LIKE(3);
#define json_fail(...) (json_set_error(__VA_ARGS__), false)

/* Each of the rest takes NULL for a member that is absent, and then leaves its result alone. */
bool json_expect(json_tree *tree, const json_node *node, json_type type);

/* Finds an object's members by `keys`, which have spaces between them. `found` gets one for each,
 * or NULL. Any other key is an error, and so is one that repeats. */
bool json_members(json_tree *tree, const json_node *object, const char *keys,
                  const json_node **found);

bool json_float(json_tree *tree, const json_node *node, float least, float most, float *value);
bool json_whole(json_tree *tree, const json_node *node, uint64_t least, uint64_t most,
                uint64_t *value);
bool json_flag(json_tree *tree, const json_node *node, bool *value);
bool json_text(json_tree *tree, const json_node *node, slice *value);

/* Appends a list's texts, of which there may be `most`. */
bool json_texts(json_tree *tree, const json_node *list, size_t most, string_list *texts);

/* The index of a text among `names`, which have `separator` between them. */
bool json_choice(json_tree *tree, const json_node *node, const char *names, char separator,
                 unsigned *index);
