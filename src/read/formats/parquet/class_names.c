#include "read/formats/parquet/class_names.h"

#include "read/formats/json/json_object.h"

#define BEFORE_COLUMN "info.features."
#define AFTER_COLUMN ".names"

typedef struct name_search {
    task *task;
    leaf_array *leaves;
    string_set columns;
    id_array leaf_of_column;
    buffer column;
    string_list *names; /* receives the items of the open list, or is NULL */
} name_search;

/* The key "feature" leads from a list to its items, and is no part of a column's name. */
static bool find_column(name_search *s, slice path, uint32_t *id)
{
    *id = string_set_find(&s->columns, path);
    if (*id != NO_ID)
        return true;
    s->column.count = 0;
    for (slice key; slice_split(&path, '.', &key);)
        if (!(s->column.count && slice_is(key, "feature")) &&
            !(buffer_append(s->task, &s->column, key) && array_push(s->task, &s->column, '.')))
            return false;
    *id = string_set_find(&s->columns, (slice){s->column.items, s->column.count - 1});
    return true;
}

static bool visit(void *context, slice key, json_event event, bool is_item, slice value)
{
    name_search *s = context;
    if (is_item)
        return !s->names || strings_add(s->task, s->names, value);
    s->names = NULL;
    if (event != JSON_LIST || key.size < strlen(BEFORE_COLUMN AFTER_COLUMN) ||
        !slice_starts(key, BEFORE_COLUMN) || !slice_ends(key, AFTER_COLUMN))
        return true;
    uint32_t id;
    key.size -= strlen(AFTER_COLUMN);
    if (!find_column(s, slice_from(key, strlen(BEFORE_COLUMN)), &id))
        return false;
    if (id != NO_ID) {
        s->names = &s->leaves->items[s->leaf_of_column.items[id]].class_names;
        strings_clear(s->names);
    }
    return true;
}

bool read_class_names(task *t, const footer *f, const string_list *columns, leaf_array *leaves)
{
    slice text = slice_trim(footer_note(f, "huggingface"));
    if (!text.size)
        return true;
    name_search s = {t, .leaves = leaves};
    for (uint32_t i = 0, id; i < leaves->count; i++)
        if (!string_set_add(t, &s.columns, strings_at(columns, leaves->items[i].column), &id) ||
            (id == s.leaf_of_column.count && !array_push(t, &s.leaf_of_column, i)))
            return false;
    json_reader reader = {t, visit, .context = &s};
    bool ok = json_read_object(&reader, text);
    for (size_t i = 0; reader.problem.text[0] && i < leaves->count; i++)
        strings_clear(&leaves->items[i].class_names);
    json_reader_release(&reader);
    strings_release(&s.columns.list);
    release(s.columns.slots);
    release(s.leaf_of_column.items);
    release(s.column.items);
    return ok;
}
