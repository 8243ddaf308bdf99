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

la_ssize_t unpacker_supply(struct archive *archive, void *context, const void **bytes)
{
    unpacker *a = context;
    *bytes = a->input;
    if (read_input(a->task, a))
        return (la_ssize_t)a->input_size;
    a->input_failed = true;
    archive_set_error(archive, EIO, "the input failed");
    return ARCHIVE_FATAL;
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
    if (cause && strstr(cause, "requires too much memory"))
        return fail_data(t,
                         "%s: its zstd window is over the limit of 128 MiB; unpack it with "
                         "zstd -dc --long=31",
                         shown_path(name).text);
    return unpacker_damaged(t, name, cause ? cause : "no cause given");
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
