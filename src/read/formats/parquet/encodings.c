#include "read/formats/parquet/encodings.h"

#include "read/formats/parquet/bits.h"

typedef struct decoder {
    task *task;
    page *page;
    page_values *out;
    slice rest;
    size_t count;     /* of the values, without nulls */
    id_array numbers; /* for a while: indices, booleans or lengths */
} decoder;

bool refuse_encoding(task *t, const page *p)
{
    return refuse_page(t, p,
                       "termsift does not read this encoding; write the file again with "
                       "the writer's defaults");
}

static bool check(const decoder *d, bool is_valid)
{
    return is_valid || refuse_damaged_page(d->task, d->page);
}

static bool reserve_decoded(decoder *d, uint64_t size)
{
    if (size > d->page->most)
        return refuse_claim(d->task, d->page->source->name, "bytes or values in a page");
    if (!array_reserve(d->task, &d->out->decoded, size))
        return false;
    d->out->data = d->out->decoded.items;
    return true;
}

/* A boolean becomes a byte. */
static bool decode_booleans(decoder *d, bool has_runs)
{
    slice runs;
    if (!reserve_decoded(d, d->count) ||
        (has_runs && !array_reserve(d->task, &d->numbers, d->count)) ||
        !check(d, has_runs ? take_prefixed(&d->rest, &runs) &&
                                 decode_runs(runs, 1, d->numbers.items, d->count)
                           : (d->count + 7) / 8 <= d->rest.size))
        return false;
    for (size_t i = 0; i < d->count; i++)
        d->out->decoded.items[i] =
            (char)(has_runs ? d->numbers.items[i] != 0 : (uint8_t)d->rest.data[i / 8] >> i % 8 & 1);
    return true;
}

static bool decode_plain(decoder *d)
{
    page_values *out = d->out;
    out->data = d->rest.data;
    if (!check(d, d->count * (out->width ? out->width : 4) <= d->rest.size))
        return false;
    if (out->width)
        return true;
    if (!array_reserve(d->task, &out->starts, d->count + 1))
        return false;
    out->starts.items[0] = out->gap = 4;
    slice rest = d->rest;
    for (size_t i = 1; i <= d->count; i++) {
        slice value;
        if (!take_prefixed(&rest, &value))
            return check(d, false);
        out->starts.items[i] = (uint32_t)(rest.data - out->data) + 4;
    }
    return true;
}

static bool decode_split_bytes(decoder *d)
{
    size_t width = d->out->width;
    if (!check(d, d->count * width == d->rest.size) || !reserve_decoded(d, d->rest.size))
        return false;
    for (size_t byte = 0; byte < width; byte++)
        for (size_t i = 0; i < d->count; i++)
            d->out->decoded.items[i * width + byte] = d->rest.data[byte * d->count + i];
    return true;
}

/* The lengths, and then all the bytes. */
static bool decode_delta_lengths(decoder *d)
{
    if (!array_reserve(d->task, &d->out->starts, d->count + 1))
        return false;
    uint32_t *starts = d->out->starts.items;
    if (!check(d, decode_deltas(&d->rest, sizeof *starts, starts + 1, d->count)))
        return false;
    d->out->data = d->rest.data;
    d->out->width = starts[0] = 0;
    for (size_t i = 1; i <= d->count; i++) {
        if (!check(d, little_endian32(starts[i]) <= d->rest.size - starts[i - 1]))
            return false;
        starts[i] = starts[i - 1] + little_endian32(starts[i]);
    }
    return true;
}

/* How many bytes each value shares with the one before it, and then the rest of each. */
static bool decode_shared_prefixes(decoder *d)
{
    if (!array_reserve(d->task, &d->numbers, d->count) ||
        !check(d, decode_deltas(&d->rest, sizeof(uint32_t), d->numbers.items, d->count)) ||
        !decode_delta_lengths(d))
        return false;
    uint32_t *shared = d->numbers.items;
    uint32_t *starts = d->out->starts.items;
    uint32_t width = d->page->leaf->width;
    uint64_t total = 0;
    for (size_t i = 0, size = 0; i < d->count; i++, total += size) {
        shared[i] = little_endian32(shared[i]);
        bool fits = shared[i] <= size;
        size = (size_t)shared[i] + starts[i + 1] - starts[i];
        if (!check(d, fits && (!width || size == width)))
            return false;
    }
    if (!reserve_decoded(d, total))
        return false;
    char *out = d->out->decoded.items;
    uint32_t end = 0;
    for (size_t i = 0; i < d->count; i++) {
        slice suffix = {d->rest.data + starts[i], starts[i + 1] - starts[i]};
        memcpy(out + end, out + (i ? starts[i - 1] : 0), shared[i]);
        memcpy(out + end + shared[i], suffix.data, suffix.size);
        starts[i] = end;
        end += shared[i] + (uint32_t)suffix.size;
    }
    starts[d->count] = end;
    return true;
}

/* Points the entries at the dictionary's values. */
static bool decode_indices(decoder *d)
{
    page *p = d->page;
    if (!check(d, p->dictionary && d->rest.size) || !page_unpack(d->task, p->dictionary) ||
        !array_reserve(d->task, &d->numbers, d->count) ||
        !check(d, decode_runs(slice_from(d->rest, 1), (uint8_t)d->rest.data[0], d->numbers.items,
                              d->count)))
        return false;
    p->values = p->dictionary->values;
    for (uint32_t *entry = p->entries.items; entry < p->entries.items + p->count; entry++)
        if (*entry < ENTRY_NULL && (*entry = d->numbers.items[*entry]) >= p->dictionary->count)
            return check(d, false);
    return true;
}

static bool decode_values(decoder *d)
{
    const page *p = d->page;
    physical_type type = p->leaf->physical;
    if (uses_dictionary(p))
        return decode_indices(d);
    switch (p->encoding) {
    case ENCODING_PLAIN:
    case ENCODING_PLAIN_DICTIONARY:
        return type == PHYSICAL_BOOLEAN ? decode_booleans(d, false) : decode_plain(d);
    case ENCODING_RLE:
        return check(d, type == PHYSICAL_BOOLEAN) && decode_booleans(d, true);
    case ENCODING_DELTA_BINARY_PACKED:
        return check(d, type == PHYSICAL_INT32 || type == PHYSICAL_INT64) &&
               reserve_decoded(d, d->count * d->out->width) &&
               check(d, decode_deltas(&d->rest, d->out->width, d->out->decoded.items, d->count));
    case ENCODING_DELTA_LENGTH_BYTE_ARRAY:
        return check(d, type == PHYSICAL_BYTE_ARRAY) && decode_delta_lengths(d);
    case ENCODING_DELTA_BYTE_ARRAY:
        return check(d, type >= PHYSICAL_BYTE_ARRAY) && decode_shared_prefixes(d);
    case ENCODING_BYTE_STREAM_SPLIT:
        return check(d, type != PHYSICAL_BOOLEAN && d->out->width) && decode_split_bytes(d);
    default:
        return refuse_encoding(d->task, p);
    }
}

/* Levels that can only be 0 are not stored. `size` is that of version 2. */
static bool decode_levels(decoder *d, unsigned highest, size_t size, id_array *levels)
{
    slice runs = {d->rest.data, size};
    size_t count = d->page->count;
    d->rest = slice_from(d->rest, size);
    levels->count = 0;
    if (!highest)
        return array_extend(d->task, levels, count);
    unsigned width = 32 - (unsigned)__builtin_clz(highest);
    return array_reserve(d->task, levels, count) &&
           check(d, (d->page->type == PAGE_DATA_V2 || take_prefixed(&d->rest, &runs)) &&
                        decode_runs(runs, width, levels->items, count));
}

/* Replaces the repetition levels, in which 0 starts a row. */
static bool find_row_starts(decoder *d)
{
    page *p = d->page;
    id_array *starts = &p->row_starts;
    for (uint32_t i = 0; i < p->count; i++)
        if (!starts->items[i])
            starts->items[starts->count++] = i;
        else if (starts->items[i] > 1 || p->entries.items[i] > ENTRY_NULL)
            return check(d, false);
    return true;
}

/* Replaces the definition levels, and counts the values. */
static bool decode_entries(decoder *d)
{
    page *p = d->page;
    unsigned value_level = p->leaf->value_level;
    unsigned item_level = p->leaf->item_level;
    if (!item_level)
        d->rest = slice_from(d->rest, p->level_sizes[0]);
    if ((item_level && !decode_levels(d, 1, p->level_sizes[0], &p->row_starts)) ||
        !decode_levels(d, value_level, p->level_sizes[1], &p->entries))
        return false;
    uint32_t count = 0;
    for (uint32_t *entry = p->entries.items, *end = entry + p->count; entry < end; entry++) {
        if (*entry > value_level)
            return check(d, false);
        *entry = *entry == value_level      ? count++
                 : *entry >= item_level     ? ENTRY_NULL
                 : *entry + 1 == item_level ? ENTRY_EMPTY_LIST
                                            : ENTRY_NO_LIST;
    }
    d->count = count;
    return !item_level || find_row_starts(d);
}

bool decode_page(task *t, page *p, slice bytes)
{
    decoder d = {t, p, &p->own, bytes, .count = p->count};
    p->own.width = p->leaf->width;
    p->values = &p->own;
    bool ok = (p->type == PAGE_DICTIONARY || decode_entries(&d)) && (!d.count || decode_values(&d));
    array_release(&d.numbers);
    return ok;
}
