/* Decompresses gzip, bzip2, xz and zstd, which are recognised by their first bytes. */
#include "base/wording.h"
#include "read/source/unpacker.h"

#include <zlib.h>

#define GZIP_MAGIC "\x1F\x8B"

/* gzip goes to zlib directly: libarchive does not verify gzip's checksum, so damaged text would
 * pass unnoticed. */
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

static bool read_gzip(task *t, stream *s, char *out, size_t capacity, size_t *got)
{
    gzip_stream *gzip = (gzip_stream *)s;
    z_stream *z = &gzip->state;
    z->next_out = (unsigned char *)out;
    z->avail_out = (unsigned)MIN(capacity, 1U << 30);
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

/* libarchive ends bzip2 data quietly where a further stream has a cut or damaged header. */
static bool check_compressed_end(task *t, unpacker *a)
{
    return unpacker_drain(t, a) &&
           (a->content_end <= (uint64_t)archive_filter_bytes(a->archive, -1) ||
            unpacker_damaged(t, a->base.name, "something else follows the compressed data"));
}

static bool read_decompressed(task *t, stream *s, char *out, size_t capacity, size_t *got)
{
    unpacker *a = (unpacker *)s;
    return unpacker_read(t, a, s->name, out, capacity, got) && (*got || check_compressed_end(t, a));
}

typedef struct filter {
    const char *name, *first_bytes;
    int code;
    int (*support)(struct archive *archive);
} filter;

static const filter filters[] = {
    {"bzip2", "BZh", ARCHIVE_FILTER_BZIP2, archive_read_support_filter_bzip2},
    {"xz", "\3757zXZ", ARCHIVE_FILTER_XZ, archive_read_support_filter_xz},
    {"zstd", "", ARCHIVE_FILTER_ZSTD, archive_read_support_filter_zstd},
};

/* One layer of bzip2, xz or zstd, whichever `head` is the start of. */
static bool open_filter(task *t, stream **s, slice head)
{
    const filter *f = filters;
    while (!slice_starts(head, f->first_bytes))
        f++;
    unpacker *a = unpacker_new(t, s);
    if (!a)
        return false;
    a->base.read = read_decompressed;
    if (f->support(a->archive) == ARCHIVE_WARN) /* it would run a program from the PATH */
        return fail_data(t, "%s: this system's libarchive was built without %s; unpack it first",
                         shown_path(a->base.name).text, f->name);
    /* Left to find the filter itself, libarchive would unpack up to 25 layers. It treats data that
     * fails at the first byte as empty, and then only its error message shows the failure. */
    if (archive_read_append_filter(a->archive, f->code) != ARCHIVE_OK ||
        archive_read_support_format_raw(a->archive) != ARCHIVE_OK ||
        archive_read_support_format_empty(a->archive) != ARCHIVE_OK ||
        archive_read_open(a->archive, a, NULL, unpacker_supply, NULL) != ARCHIVE_OK ||
        archive_errno(a->archive) || archive_error_string(a->archive))
        return unpacker_failed(t, a, a->base.name);
    struct archive_entry *entry;
    int result = archive_read_next_header(a->archive, &entry);
    a->base.ended = result == ARCHIVE_EOF;
    return a->base.ended ? check_compressed_end(t, a)
                         : result == ARCHIVE_OK || unpacker_failed(t, a, a->base.name);
}

bool is_compressed(slice head)
{
    bool is_bzip2 = slice_starts(head, "BZh") && head.size > 4 &&
                    (slice_starts(slice_from(head, 4), "1AY&SY") ||
                     slice_starts(slice_from(head, 4), "\x17rE8P\x90"));
    return slice_starts(head, GZIP_MAGIC) || is_bzip2 || slice_starts(head, "\3757zXZ") ||
           slice_starts(head, "(\xB5/\xFD") || slice_starts(head, "P*M\x18");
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
        if (!(slice_starts(head, GZIP_MAGIC) ? open_gzip(t, s) : open_filter(t, s, head)))
            return false;
    }
}
