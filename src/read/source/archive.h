/* Reads the members of tar and zip files in order, and refuses archives that are cut short. */
#pragma once

#include "read/notes.h"
#include "read/source/stream.h"

typedef struct unpacker unpacker;

bool is_zip(slice head);
bool is_archive(slice name, slice head);

/* Replaces *s with a stream that owns both the old one and the result. That stream cannot be read,
 * only closed. Oddities are added to `n`. NULL on failure. */
unpacker *archive_open(task *t, stream **s, notes *n);

/* Moves to the next member that is not a folder. `path` has no leading / or ./ and a NUL follows
 * it; its data is NULL after the last. */
bool archive_next(task *t, unpacker *a, slice *path, bool *is_regular);

/* A stream of the current member's bytes. The caller closes it before archive_next. */
stream *archive_member(task *t, unpacker *a, const char *name);

/* The next two read a zip file that has a descriptor, as often as wanted and without disturbing one
 * another. This one passes each path to `visit`, if given, and sums the sizes when unpacked. */
typedef bool zip_visitor(task *t, const char *file, slice path, void *context);
bool zip_list(task *t, const stream *file, zip_visitor *visit, void *context, uint64_t *size);

/* Opens the member with this path, in any letter case; *found is NULL if there is none. It never
 * gives more than its size. The caller closes it before the file, even after a failure. */
bool zip_open_member(task *t, const stream *file, slice path, stream **found);
