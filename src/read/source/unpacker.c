#include "read/source/unpacker.h"

#include "base/wording.h"

#include <errno.h>

_Static_assert(ARCHIVE_VERSION_NUMBER >= 3003003, "zstd needs libarchive 3.3.3");

bool unpacker_damaged(task *t, const char *name, const char *cause)
{
    return fail_data(t, "%s: cannot unpack it; it may be cut short or damaged (%s)",
                     shown_path(name).text, shown_path(cause).text);
}

static bool keep_tail(task *t, buffer *tail, slice latest)
{
    if (tail->count > 2 * (size_t)ZIP_TAIL) {
        memmove(tail->items, tail->items + tail->count - ZIP_TAIL, ZIP_TAIL);
        tail->count = ZIP_TAIL;
    }
    return buffer_append(t, tail, latest);
}

static bool read_input(task *t, unpacker *a)
{
    if (a->header_limit && a->supplied > a->header_limit)
        return unpacker_damaged(t, a->base.name, "a header is longer than the limit of 16 MiB");
    if (!stream_read(t, a->base.inner, a->input, sizeof a->input, &a->input_size))
        return false;
    size_t content = a->input_size;
    while (content && !a->input[content - 1])
        content--;
    if (content)
        a->content_end = a->supplied + content;
    a->supplied += a->input_size;
    return !a->is_streamed_zip || keep_tail(t, &a->tail, (slice){a->input, a->input_size});
}

bool unpacker_drain(task *t, unpacker *a)
{
    do
        if (!read_input(t, a))
            return false;
    while (a->input_size);
    return true;
}

static la_ssize_t fail_input(struct archive *archive, unpacker *a)
{
    a->input_failed = true;
    archive_set_error(archive, EIO, "the input failed");
    return ARCHIVE_FATAL;
}

la_ssize_t unpacker_supply(struct archive *archive, void *context, const void **bytes)
{
    unpacker *a = context;
    *bytes = a->input;
    return read_input(a->task, a) ? (la_ssize_t)a->input_size : fail_input(archive, a);
}

static la_ssize_t supply_at_offset(struct archive *archive, void *context, const void **bytes)
{
    unpacker *a = context;
    const stream *file = a->base.inner;
    size_t size = MIN(sizeof a->input, file->size - MIN(a->offset, file->size));
    *bytes = a->input;
    if (!stream_read_at(a->task, file, a->offset, a->input, size))
        return fail_input(archive, a);
    a->offset += size;
    return (la_ssize_t)size;
}

static la_int64_t seek(struct archive *archive, void *context, la_int64_t offset, int whence)
{
    (void)archive;
    unpacker *a = context;
    uint64_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? a->offset : a->base.inner->size;
    a->offset = from + (uint64_t)offset;
    return a->offset <= INT64_MAX ? (la_int64_t)a->offset : ARCHIVE_FATAL;
}

bool unpacker_open_zip(unpacker *a)
{
    return archive_read_support_format_zip_seekable(a->archive) == ARCHIVE_OK &&
           archive_read_set_seek_callback(a->archive, seek) == ARCHIVE_OK &&
           archive_read_open(a->archive, a, NULL, supply_at_offset, NULL) == ARCHIVE_OK;
}

void unpacker_begin_call(task *t, unpacker *a)
{
    a->task = t;
    errno = 0;
}

bool unpacker_failed(task *t, const unpacker *a, const char *name)
{
    if (a->input_failed)
        return false;
    if (errno == ENOMEM || archive_errno(a->archive) == ENOMEM)
        return fail(t, TERMSIFT_ERROR_MEMORY, "%s: out of memory while unpacking it",
                    shown_path(name).text);
    const char *cause = archive_error_string(a->archive);
    if (!cause)
        cause = "no cause given";
    if (strcasestr(cause, "passphrase") || strcasestr(cause, "encrypt"))
        return fail_data(t, "%s is encrypted; unpack the zip file with its password first",
                         shown_path(name).text);
    if (strstr(cause, "Unsupported ZIP compression method"))
        return fail_data(t,
                         "%s is packed by a method that termsift cannot unpack %s; unpack the zip "
                         "file first, as 7z x does",
                         shown_path(name).text,
                         strstr(cause, "deflation-64")
                             ? "(Deflate64, as Windows uses on large files)"
                             : cause + strcspn(cause, "("));
    if (strstr(cause, "requires too much memory"))
        return fail_data(t,
                         "%s: its zstd window is over the limit of 128 MiB; unpack it with "
                         "zstd -dc --long=31",
                         shown_path(name).text);
    return unpacker_damaged(t, name, cause);
}

bool unpacker_read(task *t, unpacker *a, const char *name, char *out, size_t capacity, size_t *got)
{
    unpacker_begin_call(t, a);
    la_ssize_t size = archive_read_data(a->archive, out, capacity);
    *got = (size_t)MAX(size, 0);
    return (size >= 0 && !a->input_failed) || unpacker_failed(t, a, name);
}

static void close_reader(stream *s)
{
    unpacker *a = (unpacker *)s;
    archive_read_free(a->archive);
    array_release(&a->tail);
}

unpacker *unpacker_new(task *t, stream **s)
{
    unpacker *a = stream_new(t, sizeof *a, *s, (*s)->name);
    if (!a)
        return NULL;
    *s = &a->base;
    unpacker_begin_call(t, a);
    if (!(a->archive = archive_read_new())) {
        set_error(t, TERMSIFT_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    a->base.close = close_reader;
    return a;
}
