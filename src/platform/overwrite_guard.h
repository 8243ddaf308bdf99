/* Keeps an output from replacing a file that was given as input. A file is known by its inode, size
 * and time of change, so neither a link nor another spelling of its path gets past the guard. */
#pragma once

#include "base/string_list.h"

#include <sys/stat.h>

/* All zeros is an empty guard. */
typedef struct overwrite_guard {
    ARRAY(struct stat) files;
    string_list names;
} overwrite_guard;

/* Guards a file. "-" is standard input. NULL, and all but regular files, are ignored. */
bool guard_add(task *t, overwrite_guard *guard, const char *path);

bool guard_extend(task *t, overwrite_guard *guard, const overwrite_guard *more);

/* For a result that outlives its job: copies the job's guard into `owner`. */
bool guard_remember(task *t, pool *owner, overwrite_guard *copy);

/* Fails with a usage error if `path` is guarded. The message is `problem` and the file's name. */
bool guard_check(task *t, const overwrite_guard *guard, const char *problem, const char *path);

/* Fails with a usage error if the standard output is guarded, as after >> data.csv in a shell. */
bool guard_standard_output(task *t, const overwrite_guard *guard);

/* Whether two outputs would be one file, which need not exist yet. NULL is standard output. */
bool is_same_output(const char *path, const char *other);

/* Whether `path` is a regular file that begins with `start`, which has at most 64 bytes. */
bool file_starts_with(const char *path, const char *start);
