#include "read/formats/class_names.h"

#include "read/formats/json/json_object.h"

#define BEFORE_COLUMN "info.features."
#define AFTER_COLUMN ".names"

typedef struct name_search {
    task *task;
    string_list *by_column;
    string_set columns;
    id_array place_of_column;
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
        s->names = &s->by_column[s->place_of_column.items[id]];
        strings_clear(s->names);
    }
    return true;
}

bool read_class_names(task *t, slice json, const string_list *columns, string_list **names)
{
    slice text = slice_trim(json);
    if (!NEW(t, *names, strings_count(columns)))
        return false;
    if (!text.size)
        return true;
    name_search s = {t, .by_column = *names};
    for (uint32_t i = 0, id; i < strings_count(columns); i++)
        if (!string_set_add(t, &s.columns, strings_at(columns, i), &id) ||
            (id == s.place_of_column.count && !array_push(t, &s.place_of_column, i)))
            return false;
    json_reader reader = {t, visit, .context = &s};
    bool ok = json_read_object(&reader, text);
    for (size_t i = 0; reader.problem.text[0] && i < strings_count(columns); i++)
        strings_clear(&s.by_column[i]);
    json_reader_release(&reader);
    strings_release(&s.columns.list);
    release(s.columns.slots);
    release(s.place_of_column.items);
    release(s.column.items);
    return ok;
}
