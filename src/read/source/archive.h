/* The members of tar and zip files. */
#pragma once

#include "read/source/stream.h"

typedef struct unpacker unpacker;

bool is_archive(slice name, slice head);

/* Replaces *s with a stream that owns it and the reader, and that only stream_close may be given.
 */
unpacker *archive_open(task *t, stream **s);

/* Moves to the next member that is not a folder. `path` is NULL after the last. */
bool archive_next(task *t, unpacker *a, const char **path, bool *is_regular);

/* After the last member: whether a tar file has more zeros than the usual padding. */
bool archive_has_spare_zeros(const unpacker *a);

/* The current member's bytes. */
stream *archive_member(task *t, unpacker *a, const char *name);
