/* Feeds a stream to libarchive, and turns its failures into ours. */
#pragma once

#include "read/source/stream.h"

#include <archive.h>

/* Holds a zip file's end records, and the longest comment. */
enum { ZIP_TAIL = 2 * 65536 };

typedef struct unpacker {
    stream base;
    struct archive *archive;
    task *task; /* of the call in progress, for the callbacks */
    bool input_failed, is_streamed_zip, has_spare_zeros;
    size_t input_size;
    uint64_t supplied, content_end; /* the latter leaves out final zeros */
    uint64_t header_limit;          /* on `supplied` while a header is read, else 0 */
    buffer tail;                    /* of a zip file */
    char input[65536];
} unpacker;

/* Replaces *s with a stream that owns it. */
unpacker *unpacker_new(task *t, stream **s);

/* For archive_read_open, with the unpacker as the context. */
la_ssize_t unpacker_supply(struct archive *archive, void *context, const void **bytes);

/* Precedes calls of libarchive. It reports some failed allocations as damage; errno tells. */
void unpacker_begin_call(task *t, unpacker *a);

bool unpacker_read(task *t, unpacker *a, const char *name, char *out, size_t room, size_t *got);

/* Checksums are verified at the input's end, and libarchive may stop before it. */
bool unpacker_drain(task *t, unpacker *a);

/* These set the error, and return false. */
bool unpacker_failed(task *t, const unpacker *a, const char *name);
bool unpacker_damaged(task *t, const char *name, const char *cause);
