#include "platform/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { LARGEST_IN_MEMORY = 2 << 20 };

/* The file is unlinked at once, so that nothing is left behind. */
static bool open_file(task *t, spool *s)
{
    const char *folder = getenv("TMPDIR");
    if (!buffer_print(t, &s->path, "%s/termsift-XXXXXX", folder && *folder ? folder : "/tmp"))
        return false;
    if ((s->descriptor = mkostemp(s->path.items, O_CLOEXEC)) < 0)
        return fail_system(t, "make the temporary file (TMPDIR says where)", s->path.items);
    unlink(s->path.items);
    return s->has_file = true;
}

static bool write_all(task *t, spool *s, slice bytes)
{
    while (bytes.size) {
        ssize_t size = write(s->descriptor, bytes.data, bytes.size);
        if (size < 0 && errno != EINTR)
            return fail_system(t, "write the temporary file (TMPDIR says where)", s->path.items);
        bytes = slice_from(bytes, (size_t)MAX(size, 0));
        s->on_disk += (uint64_t)MAX(size, 0);
    }
    return true;
}

bool spool_use_file(task *t, spool *s)
{
    if (!s->has_file && (!open_file(t, s) || !write_all(t, s, buffer_slice(&s->in_memory))))
        return false;
    array_release(&s->in_memory);
    return true;
}

bool spool_append(task *t, spool *s, slice bytes)
{
    if (!s->has_file && s->in_memory.count + bytes.size <= LARGEST_IN_MEMORY)
        return buffer_append(t, &s->in_memory, bytes);
    return spool_use_file(t, s) && write_all(t, s, bytes);
}

bool spool_read(task *t, const spool *s, uint64_t offset, size_t size, buffer *out)
{
    out->count = 0;
    if (!s->has_file)
        return buffer_append(t, out, (slice){buffer_slice(&s->in_memory).data + offset, size});
    if (!array_reserve(t, out, size + 1))
        return false;
    while (out->count < size) {
        ssize_t got = pread(s->descriptor, out->items + out->count, size - out->count,
                            (off_t)(offset + out->count));
        if (got == 0 || (got < 0 && errno != EINTR))
            return fail_system(t, "read the temporary file", s->path.items);
        out->count += (size_t)MAX(got, 0);
    }
    return true;
}

void spool_close(spool *s)
{
    if (s->has_file)
        close(s->descriptor);
    s->has_file = false;
}
