/* A file is 8 bytes of magic, its format version in 4 bytes, its fields, and the XXH3-64 (seed 0)
 * of all that in 8 bytes. Whatever has a fixed size is little-endian. The types of fields:
 *
 *     number   unsigned LEB128, below 2^64
 *     float    IEEE 754 single precision, finite
 *     text     its size as a number, then UTF-8 without NUL
 *     list     its length as a number, then the texts; a sorted one has no empty text or repeat
 *     section  a tag of 4 bytes, the size of its fields in 8 bytes, then the fields */
#include "base/binary.h"

#include "base/byte_order.h"
#include "base/random.h"
#include "base/unicode.h"
#include "base/wording.h"

enum { VERSION_SIZE = 4, LENGTH_SIZE = 8, CHECKSUM_SIZE = 8 };
enum { HEADER_SIZE = MAGIC_SIZE + VERSION_SIZE };

void put_bytes(binary_writer *w, slice bytes)
{
    w->failed = w->failed || !buffer_append(w->task, &w->bytes, bytes);
}

static void put_fixed(binary_writer *w, uint64_t number, size_t size)
{
    number = little_endian64(number);
    put_bytes(w, (slice){(const char *)&number, size});
}

static uint64_t read_fixed(const char *bytes, size_t size)
{
    uint64_t number = 0;
    memcpy(&number, bytes, size);
    return little_endian64(number);
}

binary_writer binary_begin(task *t, const binary_kind *kind)
{
    binary_writer w = {.task = t};
    put_bytes(&w, (slice){kind->magic, MAGIC_SIZE});
    put_fixed(&w, kind->version, VERSION_SIZE);
    return w;
}

/* LEB128: seven bits a byte, the lowest first. */
void put_number(binary_writer *w, uint64_t number)
{
    w->failed = w->failed || !array_reserve(w->task, &w->bytes, w->bytes.count + 10);
    if (w->failed)
        return;
    for (; number >= 128; number >>= 7)
        w->bytes.items[w->bytes.count++] = (char)(number | 128);
    w->bytes.items[w->bytes.count++] = (char)number;
}

void put_text(binary_writer *w, slice text)
{
    put_number(w, text.size);
    put_bytes(w, text);
}

void put_list(binary_writer *w, const string_list *list)
{
    put_number(w, strings_count(list));
    for (size_t i = 0; i < strings_count(list); i++)
        put_text(w, strings_at(list, i));
}

void put_floats(binary_writer *w, const float *values, size_t count)
{
    w->failed = w->failed || !array_reserve(w->task, &w->bytes, w->bytes.count + 4 * count + 1);
    if (w->failed)
        return;
    char *out = w->bytes.items + w->bytes.count;
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        bits = little_endian32(bits);
        memcpy(out + 4 * i, &bits, sizeof bits);
    }
    w->bytes.count += 4 * count;
}

bool binary_finish(binary_writer *w)
{
    put_fixed(w, hash_bytes(buffer_slice(&w->bytes), 0), CHECKSUM_SIZE);
    return !w->failed;
}

size_t section_begin(binary_writer *w, const char *tag)
{
    put_bytes(w, (slice){tag, TAG_SIZE});
    put_fixed(w, 0, LENGTH_SIZE);
    return w->bytes.count;
}

void section_end(binary_writer *w, size_t start)
{
    uint64_t size = little_endian64(w->bytes.count - start);
    if (!w->failed)
        memcpy(w->bytes.items + start - LENGTH_SIZE, &size, LENGTH_SIZE);
}

slice get_section(binary_reader *r, binary_reader *section)
{
    enum { HEAD = TAG_SIZE + LENGTH_SIZE };
    const char *head = r->rest.data;
    uint64_t size = r->rest.size < HEAD ? 0 : read_fixed(head + TAG_SIZE, LENGTH_SIZE);
    if ((r->failed |= r->rest.size < HEAD || size > r->rest.size - HEAD))
        return slice_of("");
    *section = (binary_reader){.rest = {head + HEAD, size}, .version = r->version};
    r->rest = slice_from(r->rest, HEAD + size);
    return (slice){head, TAG_SIZE};
}

bool binary_open(task *t, const binary_kind *kind, const char *path, slice bytes, binary_reader *r)
{
    if (bytes.size < MAGIC_SIZE || memcmp(bytes.data, kind->magic, MAGIC_SIZE) != 0)
        return fail_data(t, "%s is not a %s, or is cut short or damaged", shown_path(path).text,
                         kind->noun);
    slice body = {bytes.data, bytes.size - CHECKSUM_SIZE};
    if (body.size < HEADER_SIZE ||
        hash_bytes(body, 0) != read_fixed(slice_end(body), CHECKSUM_SIZE))
        return fail_data(t, "%s: this %s is cut short or damaged: its checksum does not match",
                         shown_path(path).text, kind->noun);
    *r = (binary_reader){.rest = slice_from(body, HEADER_SIZE),
                         .version = (uint32_t)read_fixed(bytes.data + MAGIC_SIZE, VERSION_SIZE)};
    r->failed = r->version == 0;
    return r->version <= kind->version ||
           fail_data(t,
                     "%s: this %s has format version %u, and this termsift reads up to %u; "
                     "upgrade termsift",
                     shown_path(path).text, kind->noun, r->version, kind->version);
}

uint64_t get_number(binary_reader *r, uint64_t least, uint64_t most)
{
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 64 && r->rest.size && !r->failed; shift += 7) {
        uint64_t byte = (unsigned char)r->rest.data[0];
        r->rest = slice_from(r->rest, 1);
        number |= (byte & 127) << shift;
        if (byte >= 128)
            continue;
        if (number >= least && number <= most && (shift < 63 || byte < 2))
            return number;
        break;
    }
    r->failed = true;
    return least;
}

size_t get_length(binary_reader *r, uint64_t most)
{
    size_t length = get_number(r, 0, most);
    r->failed |= length > r->rest.size;
    return r->failed ? 0 : length;
}

void get_floats(binary_reader *r, float *values, size_t count)
{
    r->failed |= count > r->rest.size / 4;
    if (r->failed)
        return;
    const char *in = r->rest.data;
    uint32_t has_non_finite = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, in + 4 * i, sizeof bits);
        bits = little_endian32(bits);
        has_non_finite |= (bits & 0x7F800000) == 0x7F800000;
        memcpy(&values[i], &bits, sizeof bits);
    }
    r->failed = has_non_finite;
    r->rest = slice_from(r->rest, 4 * count);
}

slice get_bytes(binary_reader *r, uint64_t most)
{
    size_t size = get_length(r, most);
    slice bytes = {r->rest.data, size};
    r->rest = slice_from(r->rest, size);
    return bytes;
}

slice get_text(binary_reader *r)
{
    slice text = get_bytes(r, SIZE_MAX);
    r->failed |= utf8_valid_size(text) < text.size || slice_has(text, '\0');
    return text;
}

bool get_list(task *t, binary_reader *r, size_t most, string_list *list)
{
    for (size_t left = get_length(r, most); left; left--)
        if (!strings_add(t, list, get_text(r)))
            return false;
    return true;
}

bool get_sorted_strings(task *t, binary_reader *r, string_list *list)
{
    slice previous = {"", 0};
    for (size_t left = get_length(r, INT32_MAX); left && !r->failed; left--) {
        slice text = get_text(r);
        r->failed |= slice_compare(previous, text) >= 0;
        if (!strings_add(t, list, text))
            return false;
        previous = text;
    }
    return true;
}

bool binary_close(task *t, const binary_kind *kind, const char *path, const binary_reader *r)
{
    return (!r->failed && !r->rest.size) ||
           fail_data(t, "%s: this %s is damaged: its contents contradict each other",
                     shown_path(path).text, kind->noun);
}
