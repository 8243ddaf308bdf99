/* From labels as they are written to classes. A class's name is trimmed and in NFC. A whole number
 * has two spellings, 1 and 1.0, since programs turn a column with a gap into floats: where both
 * occur they are one class, with the shorter name. */
#pragma once

#include "read/document.h"

/* The classes of a pass, which all its threads share. */
typedef struct class_table {
    pthread_mutex_t lock;
    string_set names;      /* as first met */
    id_array is_respelled; /* by class: whether the other spelling was met too */
} class_table;

/* The name that a class has so far. Take the lock if other threads are at work. */
slice class_table_name(const class_table *table, uint32_t id);

/* Gives the final names as strings_sorted_copy does, with a notice if two spellings met. */
bool class_table_finish(task *t, const class_table *table, string_list *sorted, uint32_t **new_ids);

/* Adds classes to the record, split at --label-separator. Blank labels are ignored. */
bool add_label(struct parser *p, slice written);

/* Adds one class, whatever its name holds. */
bool add_class(struct parser *p, slice written);

enum { LONGEST_WHOLE_NUMBER = 24 };

/* "1.0" for "1", and the reverse; empty for any other name. */
slice other_spelling(slice name, char out[static LONGEST_WHOLE_NUMBER]);

/* Like string_set_find and strings_search, but they fall back on the other spelling. */
uint32_t class_in_set(const string_set *names, slice name);
uint32_t class_in_sorted(const string_list *names, slice name);
