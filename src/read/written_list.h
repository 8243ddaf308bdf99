/* A list that a program printed into one cell: ['a', 'b'] from Python, ["a"] from JSON, ['a' 'b']
 * and [1 0] from NumPy, c("a", "b") from R, {a,b} from PostgreSQL. A dictionary such as
 * {'a': 1, 'b': 0} is the list of the keys that have a 1. */
#pragma once

#include "base/bytes.h"

typedef enum list_kind {
    NOT_A_LIST,
    LIST_OF_ONE_WORD,    /* such as [deleted], which is more often a name */
    LIST_WITHOUT_QUOTES, /* such as [0, 5], which may be an interval */
    LIST_FOR_CERTAIN     /* its items are in quotes, or it is [] */
} list_kind;

/* A quick test, which most labels fail. */
static inline bool may_be_list(slice text)
{
    return text.size > 1 && (text.data[0] == '[' || text.data[0] == '(' || text.data[0] == '{' ||
                             text.data[text.size - 1] == ')');
}

/* Replaces `items` with the list's, each followed by a NUL. False only when out of memory. */
bool parse_written_list(task *t, slice text, buffer *items, list_kind *kind);

/* What a cell says in a column that is named after a class. */
typedef enum indicator { INDICATOR_BLANK, INDICATOR_NO, INDICATOR_YES, NOT_AN_INDICATOR } indicator;

indicator indicator_of(slice text);
