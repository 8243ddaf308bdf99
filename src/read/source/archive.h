/* Reads the members of tar and zip files in order, and refuses archives that are cut short. */
#pragma once

#include "read/notes.h"
#include "read/source/stream.h"

typedef struct unpacker unpacker;

bool is_archive(slice name, slice head);

/* Replaces *s with a stream that owns both the old one and the result. That stream cannot be read,
 * only closed. Oddities are added to `n`. NULL on failure. */
unpacker *archive_open(task *t, stream **s, notes *n);

/* Moves to the next member that is not a folder. `path` is NULL after the last. */
bool archive_next(task *t, unpacker *a, const char **path, bool *is_regular);

/* A stream of the current member's bytes. The caller closes it before archive_next. */
stream *archive_member(task *t, unpacker *a, const char *name);
