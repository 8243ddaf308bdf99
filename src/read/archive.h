/* tar and zip files, and compression other than gzip, through libarchive. */
#pragma once

#include "read/stream.h"

typedef struct archive_reader archive_reader;

bool is_archive(slice name, slice head);

/* Replaces *s with a stream that owns it and the reader, and that only stream_close may be given.
 */
archive_reader *archive_open(task *t, stream **s);

/* Moves to the next member that is not a folder. `path` is NULL after the last. */
bool archive_next(task *t, archive_reader *a, const char **path, bool *is_regular);

/* The current member's bytes. */
stream *archive_member(task *t, archive_reader *a, const char *name);

/* Unpacks one layer of bzip2, xz or zstd, whichever `head` is the start of. */
bool archive_open_compressed(task *t, stream **s, slice head);
