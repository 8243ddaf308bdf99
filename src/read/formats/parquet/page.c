#include "read/formats/parquet/page.h"

#include "base/wording.h"
#include "read/formats/parquet/codecs.h"
#include "read/formats/parquet/encodings.h"

#include <inttypes.h>
#include <zlib.h>

/* The ids of the fields of a page's header, and of the three kinds of header within it. */
enum { TYPE = 1, SIZE, PACKED_SIZE, CHECKSUM, DATA_HEADER, DICTIONARY_HEADER = 7, V2_HEADER };
enum { COUNT = 1, ENCODING, DEFINITION_ENCODING, REPETITION_ENCODING };
enum { V2_ENCODING = 4, V2_DEFINITION_SIZE, V2_REPETITION_SIZE, V2_IS_COMPRESSED };

enum { USUAL_HEADER = 4096, LARGEST_HEADER = 16 << 20, MOST_ENTRIES = 1 << 26 };

bool refuse_page(task *t, const page *p, const char *problem)
{
    return fail_data(t, "%s, column '%s' from row %" PRIu64 ": %s",
                     shown_path(p->source->name).text,
                     shown(strings_at(&p->source->columns.names, p->leaf->column)).text,
                     p->first_row + 1, problem);
}

bool refuse_damaged_page(task *t, const page *p)
{
    return refuse_page(t, p, "the file is damaged");
}

page *page_hold(page *p)
{
    if (p)
        p->holders++;
    return p;
}

void page_let_go(page *p)
{
    if (!p || --p->holders)
        return;
    page_let_go(p->dictionary);
    pthread_mutex_destroy(&p->lock);
    release(p->packed.items);
    release(p->bytes.items);
    release(p->own.starts.items);
    release(p->own.decoded.items);
    release(p->entries.items);
    release(p->row_starts.items);
    release(p);
}

/* Only parsing a header tells its size, and its statistics may quote whole texts. */
static bool read_header(task *t, page_span *span, page *p, thrift_struct *header)
{
    for (size_t wanted = USUAL_HEADER;; wanted *= 8) {
        size_t size = MIN(wanted, span->end - span->offset);
        if (!array_reserve(t, &p->bytes, size) ||
            !stream_read_at(t, span->file, span->offset, p->bytes.items, size))
            return false;
        slice rest = {p->bytes.items, size};
        bool is_whole = thrift_take_struct(&rest, header);
        if (is_whole) {
            span->offset += size - rest.size;
            return true;
        }
        if (size < wanted || size >= LARGEST_HEADER)
            return refuse_damaged_page(t, p);
    }
}

static bool take_size(thrift_value v, uint64_t most, uint32_t *size)
{
    uint64_t number = (uint64_t)thrift_number(v, -1);
    *size = (uint32_t)number;
    return number <= MIN(most, INT32_MAX);
}

static bool take_header(task *t, const thrift_struct *header, page *p)
{
    p->type = thrift_number(header->field[TYPE], -1);
    p->has_checksum = header->field[CHECKSUM].type;
    p->checksum = (uint32_t)thrift_number(header->field[CHECKSUM], 0);
    if (p->type == PAGE_INDEX)
        return true;
    bool is_v2 = p->type == PAGE_DATA_V2;
    thrift_struct inner = thrift_fields(header->field[is_v2                  ? V2_HEADER
                                                      : p->type == PAGE_DATA ? DATA_HEADER
                                                                             : DICTIONARY_HEADER]);
    p->encoding = thrift_number(inner.field[is_v2 ? V2_ENCODING : ENCODING], -1);
    if (is_v2 && !thrift_number(inner.field[V2_IS_COMPRESSED], true))
        p->codec = CODEC_NONE;
    uint32_t *levels = p->level_sizes;
    uint64_t room = MIN(p->packed.count, (uint64_t)thrift_number(header->field[SIZE], 0));
    if ((uint64_t)p->type > PAGE_DATA_V2 || !take_size(header->field[SIZE], INT32_MAX, &p->size) ||
        !take_size(inner.field[COUNT], INT32_MAX, &p->count) ||
        (is_v2 && (!take_size(inner.field[V2_REPETITION_SIZE], room, &levels[0]) ||
                   !take_size(inner.field[V2_DEFINITION_SIZE], room - levels[0], &levels[1]))))
        return refuse_damaged_page(t, p);
    if (p->type == PAGE_DATA &&
        ((p->leaf->value_level && inner.field[DEFINITION_ENCODING].number != ENCODING_RLE) ||
         (p->leaf->item_level && inner.field[REPETITION_ENCODING].number != ENCODING_RLE)))
        return refuse_encoding(t, p);
    return (p->size <= LARGEST_PAGE && p->count <= MOST_ENTRIES) ||
           refuse_page(t, p, "a page has more than the limit of 1 GiB, or of 67,108,864 values");
}

static bool read_contents(task *t, page_span *span, page *p)
{
    thrift_struct header;
    uint32_t size;
    if (!read_header(t, span, p, &header))
        return false;
    if (!take_size(header.field[PACKED_SIZE], span->end - span->offset, &size))
        return refuse_damaged_page(t, p);
    p->packed.count = size;
    if (!take_header(t, &header, p))
        return false;
    array_release(&p->bytes);
    if (p->size > span->most || p->count > span->most)
        return refuse_claim(t, p->source->name, "bytes or values in a page");
    p->most = MIN(span->most, LARGEST_PAGE);
    span->offset += size;
    return array_reserve(t, &p->packed, size) &&
           stream_read_at(t, span->file, span->offset - size, p->packed.items, size);
}

page *page_read(task *t, page_span *span, const page *like)
{
    page *p;
    if (!NEW(t, p, 1))
        return NULL;
    *p = (page){like->source,
                like->leaf,
                like->first_row,
                page_hold(like->dictionary),
                like->codec,
                .holders = 1,
                .lock = PTHREAD_MUTEX_INITIALIZER};
    if (read_contents(t, span, p))
        return p;
    page_let_go(p);
    return NULL;
}

/* Version 2 leaves the levels, at the start, uncompressed. */
static bool decompress(task *t, page *p)
{
    size_t levels = (size_t)p->level_sizes[0] + p->level_sizes[1];
    if (!array_reserve(t, &p->bytes, p->size))
        return false;
    memcpy(p->bytes.items, p->packed.items, levels);
    p->bytes.count = p->size;
    codec_result result = codec_unpack(p->codec, slice_from(buffer_slice(&p->packed), levels),
                                       p->bytes.items + levels, p->size - levels);
    return result == CODEC_OK ||
           (result == CODEC_DAMAGED ? refuse_damaged_page(t, p) : fail_memory(t));
}

/* A failure leaves the page packed, so that each thread that needs it finds the same fault. */
static bool unpack(task *t, page *p)
{
    if (p->has_checksum &&
        crc32(0, (const Bytef *)p->packed.items, (uInt)p->packed.count) != p->checksum)
        return refuse_page(t, p, "the file is damaged: a page does not match its checksum");
    if (p->codec == CODEC_NONE)
        return decode_page(t, p, buffer_slice(&p->packed));
    if (!decompress(t, p) || !decode_page(t, p, buffer_slice(&p->bytes)))
        return false;
    array_release(&p->packed);
    return true;
}

bool page_unpack(task *t, page *p)
{
    pthread_mutex_lock(&p->lock);
    bool ok = p->is_unpacked = p->is_unpacked || unpack(t, p);
    pthread_mutex_unlock(&p->lock);
    return ok;
}
