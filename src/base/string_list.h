/* Numbered strings in one block of memory: terms, labels, paths. */
#pragma once

#include "base/bytes.h"

#define NO_ID UINT32_MAX

typedef ARRAY(const char *) text_list;

/* All zeros is an empty list. A NUL follows each string; adding one may move the others. */
typedef struct string_list {
    buffer bytes;
    ARRAY(size_t) ends;
} string_list;

static inline size_t strings_count(const string_list *list)
{
    return list->ends.count;
}

static inline slice strings_at(const string_list *list, size_t id)
{
    size_t start = id ? list->ends.items[id - 1] + 1 : 0;
    return (slice){list->bytes.items + start, list->ends.items[id] - start};
}

static inline void strings_clear(string_list *list)
{
    list->bytes.count = list->ends.count = 0;
}

bool strings_add(task *t, string_list *list, slice s);
void strings_release(string_list *list);
void strings_adopt(pool *owner, string_list *list);

/* Copies the strings that `is_used` marks (NULL: all) to `sorted`, in byte order; none may hold a
 * NUL. new_ids[old id] becomes a string's id there, or NO_ID. */
bool strings_sorted_copy(task *t, const string_list *list, const uint32_t *is_used,
                         string_list *sorted, uint32_t **new_ids);

/* In a sorted list: the id of `s`, or NO_ID. */
uint32_t strings_search(const string_list *sorted, slice s);

/* The union of sorted lists. new_ids[i] is allocated, and maps the ids of lists[i] into it. */
bool strings_merge(task *t, const string_list *const *lists, size_t count, string_list *merged,
                   uint32_t **new_ids);

/* A list that gives each distinct string one id, in order of arrival. */
typedef struct string_set {
    string_list list;
    uint32_t *slots; /* id + 1 */
    size_t slot_count;
} string_set;

uint32_t string_set_find(const string_set *set, slice s);

/* For a set whose list was filled directly, which is quicker than adding one by one. */
bool string_set_index(task *t, string_set *set, bool *are_distinct);

/* Room for `count` strings in all. */
bool string_set_reserve(task *t, string_set *set, size_t count);
bool string_set_add(task *t, string_set *set, slice s, uint32_t *id);
