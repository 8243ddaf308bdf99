#include "read/source/archive.h"

#include "read/source/unpacker.h"

#include <archive_entry.h>

enum {
    TAR_BLOCK = 512,
    TAR_RECORD = 20 * TAR_BLOCK,
    LARGEST_TAR_RECORD = 2048 * TAR_BLOCK,
    LARGEST_HEADER = 16 << 20 /* libarchive keeps a sparse file's map, however long */
};

typedef struct member_stream {
    stream base;
    unpacker *reader;
    char name[]; /* only from zip_open_member */
} member_stream;

bool is_zip(slice head)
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

unpacker *archive_open(task *t, stream **s, notes *n)
{
    slice head;
    bool is_seekable = (*s)->descriptor >= 0;
    unpacker *a = stream_peek(t, *s, &head) ? unpacker_new(t, s) : NULL;
    if (!a)
        return NULL;
    a->notes = n;
    struct archive *archive = a->archive;
    bool ok;
    if (is_zip(head) && is_seekable) {
        /* Only the directory at a zip file's end tells links from files. */
        ok = unpacker_open_zip(a);
    } else {
        a->is_streamed_zip = slice_starts(head, "PK");
        ok = archive_read_support_format_tar(archive) == ARCHIVE_OK &&
             archive_read_support_format_zip_streamable(archive) == ARCHIVE_OK &&
             archive_read_open(archive, a, NULL, unpacker_supply, NULL) == ARCHIVE_OK;
    }
    return ok || unpacker_failed(t, a, a->base.name) ? a : NULL;
}

static bool is_tar(const unpacker *a)
{
    return (archive_format(a->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
}

/* libarchive accepts a tar file that stops between two members, and stops at any block of zeros.
 * POSIX lets a whole end marker be followed by anything up to the end of its record. Further zeros
 * are the padding of a larger record, or the unwritten rest of a download. */
static bool check_tar_end(task *t, unpacker *a)
{
    uint64_t end = (uint64_t)archive_filter_bytes(a->archive, 0);
    uint64_t marker_blocks = (end - (uint64_t)archive_read_header_position(a->archive)) / TAR_BLOCK;
    if (!marker_blocks)
        return unpacker_damaged(t, a->base.name, "its end marker is missing");
    if (marker_blocks > 1)
        end += (TAR_RECORD - end % TAR_RECORD) % TAR_RECORD;
    if (!unpacker_drain(t, a))
        return false;
    if (a->content_end > end)
        return unpacker_damaged(t, a->base.name,
                                "more follows its end marker, as if archives were joined");
    if (a->supplied > end)
        note_file(a->notes, NOTE_EXTRA_ZEROS, shown_path(a->base.name).text);
    return a->supplied <= end + LARGEST_TAR_RECORD ||
           unpacker_damaged(t, a->base.name, "it ends in over 1 MiB of zeros");
}

static bool read_zip_tail(task *t, unpacker *a)
{
    if (a->is_streamed_zip)
        return unpacker_drain(t, a);
    const stream *file = a->base.inner;
    size_t size = MIN(file->size, ZIP_TAIL);
    if (!array_reserve(t, &a->tail, size))
        return false;
    a->tail.count = size;
    return stream_read_at(t, file, file->size - size, a->tail.items, size);
}

/* The last record with this signature that has at least `size` bytes; or NULL. */
static const uint8_t *last_record(slice tail, const char *signature, size_t size)
{
    for (; tail.size >= size; tail.size--)
        if (memcmp(slice_end(tail) - size, signature, strlen(signature)) == 0)
            return (const uint8_t *)slice_end(tail) - size;
    return NULL;
}

static uint32_t zip_number(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* libarchive skips a member whose header is damaged, reads only one of several joined zip files,
 * and in a stream never reads the end record. So check that record here: it has the number of
 * members, and the size and offset of the directory that precedes it. Only the low bits are
 * compared, since some writers let the numbers wrap around. */
static bool check_zip_end(task *t, unpacker *a)
{
    enum { END = 22, LONG_END = 56, LOCATOR = 20 };
    if (!read_zip_tail(t, a))
        return false;
    slice tail = buffer_slice(&a->tail);
    const uint8_t *end = last_record(tail, "PK\5\6", END);
    if (!end)
        return unpacker_damaged(t, a->base.name, "its end record is missing");
    uint32_t count = zip_number(end + 10);
    uint32_t directory_end = zip_number(end + 12) + zip_number(end + 16);

    slice before = {tail.data, (size_t)((const char *)end - tail.data)};
    const uint8_t *long_end = last_record(before, "PK\6\6", LONG_END + LOCATOR);
    if (long_end && memcmp(end - LOCATOR, "PK\6\7", 4) == 0) {
        end = long_end;
        count = zip_number(end + 32);
        directory_end = zip_number(end + 40) + zip_number(end + 48);
    }
    uint64_t size = a->is_streamed_zip ? a->supplied : a->base.inner->size;
    if (directory_end != (uint32_t)(size - (uint64_t)(slice_end(tail) - (const char *)end)))
        return unpacker_damaged(t, a->base.name,
                                "its directory is out of place, as if archives were joined");
    return (uint16_t)count == (uint16_t)archive_file_count(a->archive) ||
           unpacker_damaged(t, a->base.name, "it does not have as many members as it says");
}

/* libarchive's warnings have no codes. Those about a name's encoding or an attribute are harmless;
 * any other means a lost name, or sizes that disagree. */
static bool is_harmless_warning(const unpacker *a)
{
    const char *text = archive_error_string(a->archive);
    return text && (strstr(text, "convert") || strcasestr(text, "acl") || strstr(text, "xattr"));
}

/* `entry` is NULL after the last. */
static bool read_header(task *t, unpacker *a, struct archive_entry **entry)
{
    unpacker_begin_call(t, a);
    if (archive_file_count(a->archive) && archive_read_data_skip(a->archive) != ARCHIVE_OK)
        return unpacker_failed(t, a, a->base.name);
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
           unpacker_failed(t, a, a->base.name);
}

bool archive_next(task *t, unpacker *a, slice *path, bool *is_regular)
{
    *path = (slice){0};
    for (struct archive_entry *entry = NULL; read_header(t, a, &entry);) {
        if (!entry)
            return true;
        if (archive_entry_filetype(entry) != AE_IFDIR) {
            *path = slice_of(archive_entry_pathname(entry));
            while (slice_starts(*path, "./") || slice_starts(*path, "/"))
                *path = slice_from(*path, 1);
            a->member_size = (uint64_t)archive_entry_size(entry);
            *is_regular =
                archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry);
            return true;
        }
        if (!is_tar(a) && archive_entry_size(entry) > 0)
            return unpacker_damaged(t, a->base.name, "a file is marked as a folder");
    }
    return false;
}

static bool read_member(task *t, stream *s, char *out, size_t capacity, size_t *got)
{
    return unpacker_read(t, ((member_stream *)s)->reader, s->name, out, capacity, got);
}

stream *archive_member(task *t, unpacker *a, const char *name)
{
    member_stream *member = stream_new(t, sizeof *member, NULL, name);
    if (!member)
        return NULL;
    member->base.read = read_member;
    member->reader = a;
    return &member->base;
}

/* Sets *owner to the stream that closes the result, even after a failure. The file stays open. */
static unpacker *open_zip(task *t, const stream *file, stream **owner)
{
    if (!(*owner = stream_new(t, sizeof **owner, NULL, file->name)))
        return NULL;
    (*owner)->descriptor = file->descriptor;
    (*owner)->size = file->size;
    unpacker *a = unpacker_new(t, owner);
    return a && (unpacker_open_zip(a) || unpacker_failed(t, a, file->name)) ? a : NULL;
}

bool zip_list(task *t, const stream *file, zip_visitor *visit, void *context, uint64_t *size)
{
    stream *owner;
    unpacker *a = open_zip(t, file, &owner);
    slice path;
    bool ok = a;
    for (*size = 0; ok && (ok = archive_next(t, a, &path, &(bool){0})) && path.data;) {
        *size += MIN(a->member_size, UINT64_MAX - *size);
        ok = !visit || visit(t, file->name, path, context);
    }
    stream_close(owner);
    return ok;
}

/* libarchive compares the sizes only at the member's end. */
static bool read_within_size(task *t, stream *s, char *out, size_t capacity, size_t *got)
{
    return read_member(t, s, out, capacity, got) &&
           (s->position + *got <= s->size ||
            unpacker_damaged(t, s->name, "it is longer than its header says"));
}

bool zip_open_member(task *t, const stream *file, slice path, stream **found)
{
    unpacker *a = open_zip(t, file, found);
    slice name;
    do
        if (!a || !archive_next(t, a, &name, &(bool){0}))
            return false;
    while (name.data && !slice_equal_in_any_case(name, path));
    if (!name.data) {
        stream_close(*found);
        *found = NULL;
        return true;
    }
    size_t name_size = strlen(file->name) + name.size + 2;
    member_stream *member = stream_new(t, sizeof *member + name_size, *found, NULL);
    if (!member)
        return false;
    snprintf(member->name, name_size, "%s/%s", file->name, name.data);
    *found = &member->base;
    member->base.name = member->name;
    member->base.size = a->member_size;
    member->base.read = read_within_size;
    member->reader = a;
    return true;
}
