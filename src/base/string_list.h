/* Lists and hash sets of strings, such as terms, labels and paths. The strings lie in one block of
 * memory, and are known by ids that count from 0. */
#pragma once

#include "base/bytes.h"

#define NO_ID UINT32_MAX

/* Some users keep a flag in an id's top bit. */
enum { MOST_STRINGS = INT32_MAX - 1 };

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
bool fail_too_many_strings(task *t);

/* Where a string goes in a list; or how many strings there are, and their bytes with the NULs. */
typedef struct string_place {
    size_t id, offset;
} string_place;

/* For threads that fill an empty list together: makes room for parts of these sizes, and replaces
 * each size with the place of its part. strings_put writes a string, and advances the place. */
bool strings_allocate(task *t, string_list *list, string_place *parts, size_t count);

/* So many bytes may be read past the end of such a list, and of one from strings_merge. */
enum { STRINGS_SLACK = 16 };

static inline void strings_put(string_list *list, string_place *at, slice s)
{
    *copy_bytes(list->bytes.items + at->offset, s.data, s.size) = '\0';
    list->ends.items[at->id++] = at->offset + s.size;
    at->offset += s.size + 1;
}

/* Copies the strings that `is_used` marks (NULL: all) to `sorted`, in byte order; none may hold a
 * NUL. new_ids[old id] becomes a string's id there, or NO_ID. */
bool strings_sorted_copy(task *t, const string_list *list, const uint32_t *is_used,
                         string_list *sorted, uint32_t **new_ids);

/* Returns the id of `s` by binary search, or NO_ID. */
uint32_t strings_search(const string_list *sorted, slice s);

/* Makes the sorted union of any lists without NULs, on the task's threads. Allocates new_ids[i],
 * which maps the ids of lists[i]. */
bool strings_merge(task *t, const string_list *const *lists, size_t count, string_list *merged,
                   uint32_t **new_ids);

/* Gives each distinct string one id, in order of arrival. All zeros is an empty set. */
typedef struct string_set {
    string_list list;
    uint32_t *slots; /* a hash table of id + 1; 0 is an empty slot */
    size_t slot_count;
} string_set;

/* Returns the id of `s`, or NO_ID. */
uint32_t string_set_find(const string_set *set, slice s);

/* Builds the table of a set whose list was filled directly, which beats adding one by one. */
bool string_set_index(task *t, string_set *set, bool *are_distinct);

/* Sizes the table for `count` strings in all. Adding a string that is there gives its old id. */
bool string_set_reserve(task *t, string_set *set, size_t count);
bool string_set_add(task *t, string_set *set, slice s, uint32_t *id);

/* Extends `ids` until it has, for every string of `list`, the id in `set` or NO_ID. */
bool extend_id_map(task *t, id_array *ids, const string_list *list, const string_set *set);
