#include "read/archive.h"

#include "base/wording.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <unistd.h>

_Static_assert(ARCHIVE_VERSION_NUMBER >= 3003003, "zstd needs libarchive 3.3.3");

enum {
    TAR_BLOCK = 512,
    TAR_RECORD = 20 * TAR_BLOCK,
    ZIP_TAIL = 2 * 65536,     /* holds the end records, and the longest comment */
    LARGEST_HEADER = 16 << 20 /* libarchive keeps a sparse file's map, however long */
};

struct archive_reader {
    stream base;
    struct archive *archive;
    task *task; /* of the call in progress, for the callbacks */
    bool input_failed, is_streamed_zip;
    size_t input_size;
    uint64_t supplied, content_end; /* the latter leaves out final zeros */
    uint64_t header_limit;          /* on `supplied` while a header is read, else 0 */
    buffer tail;                    /* of a zip file */
    char input[65536];
};

typedef struct member_stream {
    stream base;
    archive_reader *reader;
} member_stream;

static bool is_zip(slice head)
{
    return slice_starts(head, "PK\3\4") || slice_starts(head, "PK\5\6");
}

bool is_archive(slice name, slice head)
{
    name = without_compression_suffix(name);
    return is_zip(head) || slice_ends(name, ".tar") || slice_ends(name, ".tgz") ||
           slice_ends(name, ".zip") ||
           (head.size >= 265 && (memcmp(head.data + 257, "ustar", 6) == 0 ||
                                 memcmp(head.data + 257, "ustar  ", 8) == 0));
}

static bool damaged(task *t, const char *name, const char *cause)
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

static bool read_input(task *t, archive_reader *a)
{
    if (a->header_limit && a->supplied > a->header_limit)
        return damaged(t, a->base.name, "a header is longer than the limit of 16 MiB");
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

/* Checksums are verified at the end, and libarchive may stop before it. */
static bool drain_input(task *t, archive_reader *a)
{
    do
        if (!read_input(t, a))
            return false;
    while (a->input_size);
    return true;
}

static la_ssize_t supply(struct archive *archive, void *context, const void **bytes)
{
    archive_reader *a = context;
    *bytes = a->input;
    if (read_input(a->task, a))
        return (la_ssize_t)a->input_size;
    a->input_failed = true;
    archive_set_error(archive, EIO, "the input failed");
    return ARCHIVE_FATAL;
}

/* Precedes calls of libarchive. It reports some failed allocations as damage; errno tells. */
static void begin_call(task *t, archive_reader *a)
{
    a->task = t;
    errno = 0;
}

static bool fail_call(task *t, const archive_reader *a, const char *name)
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
    return damaged(t, name, cause ? cause : "no cause given");
}

static bool read_data(task *t, archive_reader *a, const char *name, char *out, size_t room,
                      size_t *got)
{
    begin_call(t, a);
    la_ssize_t size = archive_read_data(a->archive, out, room);
    *got = (size_t)MAX(size, 0);
    return (size >= 0 && !a->input_failed) || fail_call(t, a, name);
}

static void close_reader(stream *s)
{
    archive_reader *a = (archive_reader *)s;
    archive_read_free(a->archive);
    array_release(&a->tail);
}

static archive_reader *new_reader(task *t, stream **s)
{
    archive_reader *a = stream_new(t, sizeof *a, *s, (*s)->name);
    if (!a)
        return NULL;
    *s = &a->base;
    begin_call(t, a);
    if (!(a->archive = archive_read_new())) {
        set_error(t, TERMSIFT_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    a->base.close = close_reader;
    return a;
}

archive_reader *archive_open(task *t, stream **s)
{
    slice head;
    int descriptor = (*s)->descriptor;
    archive_reader *a = stream_peek(t, *s, &head) ? new_reader(t, s) : NULL;
    if (!a)
        return NULL;
    struct archive *archive = a->archive;
    bool ok;
    if (is_zip(head) && descriptor >= 0 && lseek(descriptor, 0, SEEK_SET) == 0) {
        /* Only the directory at a zip file's end tells links from files. */
        ok = archive_read_support_format_zip_seekable(archive) == ARCHIVE_OK &&
             archive_read_open_fd(archive, descriptor, sizeof a->input) == ARCHIVE_OK;
    } else {
        a->is_streamed_zip = slice_starts(head, "PK");
        ok = archive_read_support_format_tar(archive) == ARCHIVE_OK &&
             archive_read_support_format_zip_streamable(archive) == ARCHIVE_OK &&
             archive_read_open(archive, a, NULL, supply, NULL) == ARCHIVE_OK;
    }
    return ok || fail_call(t, a, a->base.name) ? a : NULL;
}

static bool is_tar(const archive_reader *a)
{
    return (archive_format(a->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
}

/* libarchive accepts a tar file that stops between two members, and stops at any block of zeros.
 * POSIX lets a whole end marker be followed by anything up to the end of its record. */
static bool check_tar_end(task *t, archive_reader *a)
{
    uint64_t end = (uint64_t)archive_filter_bytes(a->archive, 0);
    uint64_t marker_blocks = (end - (uint64_t)archive_read_header_position(a->archive)) / TAR_BLOCK;
    if (!marker_blocks)
        return damaged(t, a->base.name, "its end marker is missing");
    if (marker_blocks > 1)
        end += (TAR_RECORD - end % TAR_RECORD) % TAR_RECORD;
    return drain_input(t, a) &&
           (a->content_end <= end ||
            damaged(t, a->base.name, "more follows its end marker, as if archives were joined"));
}

static bool read_zip_tail(task *t, archive_reader *a)
{
    if (a->is_streamed_zip)
        return drain_input(t, a);
    const stream *file = a->base.inner;
    size_t size = MIN(file->size, ZIP_TAIL);
    if (!array_reserve(t, &a->tail, size))
        return false;
    ssize_t got = pread(file->descriptor, a->tail.items, size, (off_t)(file->size - size));
    a->tail.count = (size_t)MAX(got, 0);
    return got >= 0 || fail_system(t, "read", file->name);
}

/* The last record with this signature that has at least `size` bytes; or NULL. */
static const uint8_t *last_record(slice tail, const char *signature, size_t size)
{
    for (; tail.size >= size; tail.size--)
        if (memcmp(slice_end(tail) - size, signature, strlen(signature)) == 0)
            return (const uint8_t *)slice_end(tail) - size;
    return NULL;
}

/* libarchive passes over a member whose header is damaged, and in a stream it never reads the end
 * record. That has the number of members: modulo 2^16, or 0xFFFF and a Zip64 record before it. */
static bool check_zip_end(task *t, archive_reader *a)
{
    if (!read_zip_tail(t, a))
        return false;
    const uint8_t *end = last_record(buffer_slice(&a->tail), "PK\5\6", 22);
    if (!end)
        return damaged(t, a->base.name, "its end record is missing");
    const uint8_t *count = end + 10;
    if (count[0] == 0xFF && count[1] == 0xFF) {
        const uint8_t *long_end = last_record(buffer_slice(&a->tail), "PK\6\6", 56);
        count = long_end ? long_end + 32 : count;
    }
    return (count[0] | count[1] << 8) == (archive_file_count(a->archive) & 0xFFFF) ||
           damaged(t, a->base.name, "it does not have as many members as it says");
}

/* Warnings have no codes. Those about a name's encoding or an attribute lose us nothing; the others
 * mean a lost name, or sizes that disagree. */
static bool is_harmless_warning(const archive_reader *a)
{
    const char *text = archive_error_string(a->archive);
    return text && (strstr(text, "convert") || strcasestr(text, "acl") || strstr(text, "xattr"));
}

/* `entry` is NULL after the last. */
static bool read_header(task *t, archive_reader *a, struct archive_entry **entry)
{
    begin_call(t, a);
    if (archive_file_count(a->archive) && archive_read_data_skip(a->archive) != ARCHIVE_OK)
        return fail_call(t, a, a->base.name);
    a->header_limit = a->supplied + LARGEST_HEADER;
    int result = archive_read_next_header(a->archive, entry);
    a->header_limit = 0;
    if (a->input_failed)
        return false;
    if (result == ARCHIVE_EOF) {
        *entry = NULL;
        return (is_tar(a) ? check_tar_end : check_zip_end)(t, a);
    }
    return ((result == ARCHIVE_OK || (result == ARCHIVE_WARN && is_harmless_warning(a))) &&
            archive_entry_pathname(*entry)) ||
           fail_call(t, a, a->base.name);
}

bool archive_next(task *t, archive_reader *a, const char **path, bool *is_regular)
{
    *path = NULL;
    for (struct archive_entry *entry = NULL; read_header(t, a, &entry);) {
        if (!entry)
            return true;
        if (archive_entry_filetype(entry) != AE_IFDIR) {
            *path = archive_entry_pathname(entry);
            *is_regular =
                archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry);
            return true;
        }
        if (!is_tar(a) && archive_entry_size(entry) > 0)
            return damaged(t, a->base.name, "a file is marked as a folder");
    }
    return false;
}

static bool read_member(task *t, stream *s, char *out, size_t room, size_t *got)
{
    return read_data(t, ((member_stream *)s)->reader, s->name, out, room, got);
}

stream *archive_member(task *t, archive_reader *a, const char *name)
{
    member_stream *member = stream_new(t, sizeof *member, NULL, name);
    if (!member)
        return NULL;
    member->base.read = read_member;
    member->reader = a;
    return &member->base;
}

/* libarchive ends bzip2 data quietly where a further stream has a cut or damaged header. */
static bool check_compressed_end(task *t, archive_reader *a)
{
    return drain_input(t, a) &&
           (a->content_end <= (uint64_t)archive_filter_bytes(a->archive, -1) ||
            damaged(t, a->base.name, "something else follows the compressed data"));
}

static bool read_decompressed(task *t, stream *s, char *out, size_t room, size_t *got)
{
    archive_reader *a = (archive_reader *)s;
    return read_data(t, a, s->name, out, room, got) && (*got || check_compressed_end(t, a));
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

bool archive_open_compressed(task *t, stream **s, slice head)
{
    const filter *f = filters;
    while (!slice_starts(head, f->first_bytes))
        f++;
    archive_reader *a = new_reader(t, s);
    if (!a)
        return false;
    a->base.read = read_decompressed;
    if (f->support(a->archive) == ARCHIVE_WARN) /* it would run a program from the PATH */
        return fail_data(t, "%s: this system's libarchive was built without %s; unpack it first",
                         shown_path(a->base.name).text, f->name);
    /* Left to find the filter itself, libarchive would unpack up to 25 layers. It takes data that
     * fails at once for empty, and then only its message tells. */
    if (archive_read_append_filter(a->archive, f->code) != ARCHIVE_OK ||
        archive_read_support_format_raw(a->archive) != ARCHIVE_OK ||
        archive_read_support_format_empty(a->archive) != ARCHIVE_OK ||
        archive_read_open(a->archive, a, NULL, supply, NULL) != ARCHIVE_OK ||
        archive_errno(a->archive) || archive_error_string(a->archive))
        return fail_call(t, a, a->base.name);
    struct archive_entry *entry;
    int result = archive_read_next_header(a->archive, &entry);
    a->base.ended = result == ARCHIVE_EOF;
    return a->base.ended ? check_compressed_end(t, a)
                         : result == ARCHIVE_OK || fail_call(t, a, a->base.name);
}
