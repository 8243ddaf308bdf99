/* Reading at any offset, for formats whose index is at the end of the file. */
#include "base/wording.h"
#include "platform/spool.h"
#include "read/source/stream.h"

#include <errno.h>
#include <unistd.h>

typedef struct copied_stream {
    stream base;
    spool copy;
} copied_stream;

bool stream_read_at(task *t, const stream *s, uint64_t offset, char *out, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t got = pread(s->descriptor, out + done, size - done, (off_t)(offset + done));
        if (got == 0)
            return fail_data(t, "%s is cut short, or changed while it was read",
                             shown_path(s->name).text);
        if (got < 0 && errno != EINTR)
            return fail_system(t, "read", s->name);
        done += (size_t)MAX(got, 0);
    }
    return true;
}

static bool read_in_order(task *t, stream *s, char *out, size_t capacity, size_t *got)
{
    *got = MIN(capacity, s->size - s->position);
    return stream_read_at(t, s, s->position, out, *got);
}

stream *stream_open_again(task *t, const stream *s)
{
    stream *again = stream_new(t, sizeof *again, NULL, s->name);
    if (again) {
        again->read = read_in_order;
        again->descriptor = s->descriptor;
        again->size = s->size;
    }
    return again;
}

static void close_copy(stream *s)
{
    spool_close(&((copied_stream *)s)->copy);
}

bool stream_make_seekable(task *t, stream **s)
{
    if ((*s)->descriptor >= 0)
        return true;
    copied_stream *c = stream_new(t, sizeof *c, *s, (*s)->name);
    if (!c)
        return false;
    *s = &c->base;
    c->base.read = read_in_order;
    c->base.close = close_copy;
    buffer piece = {0};
    bool ok = spool_use_file(t, &c->copy);
    do {
        piece.count = 0;
        ok = ok && stream_fill(t, c->base.inner, &piece, 1 << 18) &&
             spool_append(t, &c->copy, buffer_slice(&piece)) && report_progress(t, "reading", 0, 0);
    } while (ok && piece.count);
    array_release(&piece);
    c->base.descriptor = c->copy.descriptor;
    c->base.size = c->copy.on_disk;
    return ok;
}
