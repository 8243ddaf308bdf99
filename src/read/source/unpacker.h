/* Feeds a stream to libarchive, and turns its failures into ours. */
#pragma once

#include "read/source/stream.h"

#include <archive.h>

/* Enough for a zip file's end records and the longest comment. */
enum { ZIP_TAIL = 2 * 65536 };

typedef struct unpacker {
    stream base;
    struct archive *archive;
    task *task; /* of the call in progress, for the callbacks */
    bool input_failed, is_streamed_zip;
    struct notes *notes; /* only for an archive */
    size_t input_size;
    uint64_t supplied, content_end; /* bytes of input so far, with and without final zeros */
    uint64_t header_limit;          /* on `supplied` while a header is read, else 0 */
    uint64_t offset;                /* in a zip file that is read by its directory */
    uint64_t member_size;           /* as the latest header states it */
    buffer tail;                    /* of a zip file */
    char input[65536];
} unpacker;

/* Replaces *s with a stream that owns it. */
unpacker *unpacker_new(task *t, stream **s);

/* For archive_read_open, with the unpacker as the context. */
la_ssize_t unpacker_supply(struct archive *archive, void *context, const void **bytes);

/* Opens a zip file whose stream has a descriptor. The descriptor's own offset is not used. */
bool unpacker_open_zip(unpacker *a);

/* Call this before libarchive. It clears errno, which alone shows that some of the failures that
 * libarchive reports as damage were failed allocations. */
void unpacker_begin_call(task *t, unpacker *a);

bool unpacker_read(task *t, unpacker *a, const char *name, char *out, size_t capacity, size_t *got);

/* Reads the rest of the input: checksums are verified at its end, and libarchive may stop early. */
bool unpacker_drain(task *t, unpacker *a);

/* These set the error, and return false. */
bool unpacker_failed(task *t, const unpacker *a, const char *name);
bool unpacker_damaged(task *t, const char *name, const char *cause);
