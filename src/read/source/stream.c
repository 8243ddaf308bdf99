#include "read/source/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

void *stream_new(task *t, size_t size, stream *inner, const char *name)
{
    stream *s = allocate(t, 1, size);
    if (s) {
        s->inner = inner;
        s->name = name;
        s->descriptor = -1;
        s->unread.data = s->peeked;
    }
    return s;
}

void stream_close(stream *s)
{
    while (s) {
        stream *inner = s->inner;
        if (s->close)
            s->close(s);
        release(s);
        s = inner;
    }
}

static bool read_fresh(task *t, stream *s, char *out, size_t capacity, size_t *got)
{
    *got = 0;
    if (!s->ended && !s->read(t, s, out, capacity, got))
        return false;
    s->ended = *got == 0;
    s->position += *got;
    return !s->record ||
           buffer_append(t, s->record, (slice){out, MIN(*got, RECORD_SIZE - s->record->count)});
}

bool stream_read(task *t, stream *s, char *out, size_t capacity, size_t *got)
{
    if (!s->unread.size)
        return read_fresh(t, s, out, capacity, got);
    *got = MIN(capacity, s->unread.size);
    memcpy(out, s->unread.data, *got);
    s->unread = slice_from(s->unread, *got);
    return true;
}

bool stream_await(task *t, stream *s, int milliseconds, bool *is_ready)
{
    *is_ready = !s->await || s->ended || s->unread.size;
    return *is_ready || s->await(t, s, milliseconds, is_ready);
}

bool stream_peek(task *t, stream *s, slice *head)
{
    for (size_t got; s->unread.size < PEEK_SIZE && !s->ended; s->unread.size += got) {
        bool goes_on = true;
        if (s->await && (slice_has(s->unread, '\n') || slice_has(s->unread, '\r')) &&
            !s->await(t, s, 0, &goes_on))
            return false;
        if (!goes_on)
            break;
        if (!read_fresh(t, s, s->peeked + s->unread.size, PEEK_SIZE - s->unread.size, &got))
            return false;
    }
    *head = s->unread;
    return true;
}

bool stream_fill(task *t, stream *s, buffer *out, size_t size)
{
    for (size_t got = 1; got && out->count < size; out->count += got)
        if (!array_reserve(t, out, MIN(size, out->count + 65536)) ||
            !stream_read(t, s, out->items + out->count, MIN(size, out->capacity) - out->count,
                         &got))
            return false;
    return true;
}

static int64_t milliseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

bool stream_fill_within(task *t, stream *s, buffer *out, size_t size, int milliseconds)
{
    int64_t deadline = milliseconds_now() + milliseconds;
    for (size_t got = 1; got && out->count < size; out->count += got) {
        int64_t left = deadline - milliseconds_now();
        bool is_ready;
        got = 0;
        if (!stream_await(t, s, (int)MAX(left, 0), &is_ready) ||
            !array_reserve(t, out, MIN(size, out->count + 65536)) ||
            (is_ready && !stream_read(t, s, out->items + out->count,
                                      MIN(size, out->capacity) - out->count, &got)))
            return false;
    }
    return true;
}

typedef struct file_stream {
    stream base;
    int descriptor;
    const atomic_bool *stopped;
} file_stream;

static bool await_pipe(task *t, stream *s, int milliseconds, bool *is_ready)
{
    const file_stream *file = (file_stream *)s;
    for (;; milliseconds -= POLL_MILLISECONDS) {
        struct pollfd request = {.fd = file->descriptor, .events = POLLIN};
        int events = poll(&request, 1, MIN(milliseconds, POLL_MILLISECONDS));
        if (events < 0 && errno != EINTR)
            return fail_system(t, "read", s->name);
        *is_ready = events > 0;
        if (milliseconds && *file->stopped) /* the failure that set the flag is reported instead */
            return fail(t, TERMSIFT_ERROR_CANCELLED, "cancelled");
        if (milliseconds && !report_progress(t, "reading", 0, 0))
            return false;
        if (*is_ready || milliseconds <= POLL_MILLISECONDS)
            return true;
    }
}

static bool read_file(task *t, stream *s, char *out, size_t capacity, size_t *got)
{
    for (;;) {
        for (bool is_ready = !s->await; !is_ready;)
            if (!await_pipe(t, s, POLL_MILLISECONDS, &is_ready))
                return false;
        ssize_t size = read(((file_stream *)s)->descriptor, out, capacity);
        if (size >= 0) {
            *got = (size_t)size;
            return true;
        }
        if (errno != EINTR && !(s->await && errno == EAGAIN))
            return fail_system(t, "read", s->name);
    }
}

static void close_file(stream *s)
{
    close(((file_stream *)s)->descriptor);
}

stream *stream_open_live(task *t, const char *path, const atomic_bool *stopped)
{
    bool is_standard = strcmp(path, "-") == 0;
    file_stream *file = stream_new(t, sizeof *file, NULL, is_standard ? "standard input" : path);
    if (!file)
        return NULL;
    /* Without O_NONBLOCK, opening a FIFO would wait for a writer and could not be cancelled. */
    int flags = O_RDONLY | O_CLOEXEC | (stopped && !is_rereadable(path) ? O_NONBLOCK : 0);
    if (!is_standard && (file->descriptor = open(path, flags)) < 0) {
        set_system_error(t, "read", path);
        return NULL;
    }
    struct stat status;
    bool is_regular = fstat(file->descriptor, &status) == 0 && S_ISREG(status.st_mode);
    file->stopped = stopped;
    file->base.await = stopped && !is_regular ? await_pipe : NULL;
    file->base.read = read_file;
    file->base.close = is_standard ? NULL : close_file;
    if (is_regular && !is_standard) {
        file->base.descriptor = file->descriptor;
        file->base.size = (uint64_t)status.st_size;
    }
    return &file->base;
}

stream *stream_open_file(task *t, const char *path)
{
    return stream_open_live(t, path, NULL);
}

stream *stream_open_bytes(task *t, slice bytes, const char *name)
{
    stream *s = stream_new(t, sizeof *s, NULL, name);
    if (s) {
        s->unread = bytes;
        s->ended = true;
    }
    return s;
}
