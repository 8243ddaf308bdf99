#include "base/wording.h"
#include "read/archive.h"
#include "read/stream.h"

#include <zlib.h>

/* libarchive does not verify gzip's checksum, and would take a damaged file for other text. So
 * gzip alone goes to zlib directly. */
typedef struct gzip_stream {
    stream base;
    z_stream state;
    bool between_members;
    unsigned char input[65536];
} gzip_stream;

static bool damaged(task *t, const stream *s, const char *cause)
{
    return fail_data(t, "%s: the compressed data is cut short or damaged (%s)",
                     shown_path(s->name).text, cause);
}

static bool read_gzip(task *t, stream *s, char *out, size_t room, size_t *got)
{
    gzip_stream *gzip = (gzip_stream *)s;
    z_stream *z = &gzip->state;
    z->next_out = (unsigned char *)out;
    z->avail_out = (unsigned)MIN(room, 1U << 30);
    while (z->next_out == (unsigned char *)out) {
        if (!z->avail_in) {
            size_t size;
            if (!stream_read(t, s->inner, (char *)gzip->input, sizeof gzip->input, &size))
                return false;
            if (!size && gzip->between_members)
                break;
            z->next_in = gzip->input;
            z->avail_in = (unsigned)size;
        }
        if (gzip->between_members && *z->next_in == 0) { /* padding */
            z->next_in++;
            z->avail_in--;
            continue;
        }
        int result = inflate(z, Z_NO_FLUSH);
        gzip->between_members = result == Z_STREAM_END;
        if (result == Z_MEM_ERROR)
            return fail_memory(t);
        if (result == Z_STREAM_END)
            inflateReset(z);
        else if (result != Z_OK)
            return damaged(t, s, z->msg ? z->msg : "it ends too soon");
    }
    *got = (size_t)((char *)z->next_out - out);
    return true;
}

static void close_gzip(stream *s)
{
    inflateEnd(&((gzip_stream *)s)->state);
}

static bool open_gzip(task *t, stream **s)
{
    gzip_stream *gzip = stream_new(t, sizeof *gzip, *s, (*s)->name);
    if (!gzip)
        return false;
    *s = &gzip->base;
    if (inflateInit2(&gzip->state, MAX_WBITS + 16) != Z_OK)
        return fail_memory(t);
    gzip->base.read = read_gzip;
    gzip->base.close = close_gzip;
    return true;
}

static bool is_gzip(slice head)
{
    return slice_starts(head, "\x1F\x8B");
}

bool is_compressed(slice head)
{
    bool is_bzip2 = slice_starts(head, "BZh") && head.size > 4 &&
                    (slice_starts(slice_from(head, 4), "1AY&SY") ||
                     slice_starts(slice_from(head, 4), "\x17rE8P\x90"));
    return is_gzip(head) || is_bzip2 || slice_starts(head, "\3757zXZ") ||
           slice_starts(head, "(\xB5/\xFD") || slice_starts(head, "P*M\x18");
}

slice without_compression_suffix(slice name)
{
    const char *dot = name.size ? memrchr(name.data, '.', name.size) : NULL;
    return dot && dot > name.data &&
                   slice_is_among(slice_between(dot, slice_end(name)), ".gz .bz2 .xz .zst")
               ? slice_between(name.data, dot)
               : name;
}

bool has_compression_suffix(slice name)
{
    return without_compression_suffix(name).size < name.size;
}

bool stream_decompress(task *t, stream **s)
{
    enum { MOST_LAYERS = 4 };
    slice name = slice_of((*s)->name);
    for (int layers = 0;; layers++) {
        slice head;
        if (!stream_peek(t, *s, &head))
            return false;
        if (!is_compressed(head))
            return layers || !has_compression_suffix(name) ||
                   damaged(t, *s, "it does not start as its name says; if it is plain, rename it");
        if (layers == MOST_LAYERS)
            return fail_data(t, "%s is compressed more than %d times over, which is the limit",
                             shown_path((*s)->name).text, MOST_LAYERS);
        if (!(is_gzip(head) ? open_gzip(t, s) : archive_open_compressed(t, s, head)))
            return false;
    }
}
