#include "read/formats/parquet/thrift.h"

enum { STOP, YES, NO, BYTE, I16, I32, I64, DOUBLE, BINARY, LIST, SET, MAP, STRUCT, UUID };
enum { DEEPEST = 32 };

static bool take_value(slice *rest, unsigned type, unsigned depth, thrift_value *v);

static bool take_bytes(slice *rest, uint64_t size, slice *bytes)
{
    if (size > rest->size)
        return false;
    *bytes = (slice){rest->data, size};
    *rest = slice_from(*rest, size);
    return true;
}

static bool take_byte(slice *rest, unsigned *byte)
{
    if (!rest->size)
        return false;
    *byte = (uint8_t)rest->data[0];
    *rest = slice_from(*rest, 1);
    return true;
}

bool take_varint(slice *rest, uint64_t *value)
{
    *value = 0;
    for (unsigned shift = 0, byte; shift < 64 && take_byte(rest, &byte); shift += 7) {
        *value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}

bool take_zigzag(slice *rest, int64_t *value)
{
    uint64_t bits;
    bool ok = take_varint(rest, &bits);
    *value = (int64_t)(bits >> 1 ^ -(bits & 1));
    return ok;
}

/* A boolean field has its value in its type, but a boolean item takes a byte. */
static bool skip_item(slice *rest, unsigned type, unsigned depth)
{
    thrift_value item;
    return take_value(rest, type == YES || type == NO ? BYTE : type, depth + 1, &item);
}

static bool take_list(slice *rest, unsigned depth, thrift_value *v)
{
    unsigned header;
    if (!take_byte(rest, &header))
        return false;
    uint64_t count = header >> 4;
    if (count == 15 && !take_varint(rest, &count))
        return false;
    v->item_type = header & 15;
    v->number = (int64_t)count;
    v->bytes = *rest;
    for (; count; count--)
        if (!skip_item(rest, v->item_type, depth))
            return false;
    return true;
}

static bool skip_map(slice *rest, unsigned depth)
{
    uint64_t count;
    unsigned types = 0;
    if (!take_varint(rest, &count) || (count && !take_byte(rest, &types)))
        return false;
    for (; count; count--)
        if (!skip_item(rest, types >> 4, depth) || !skip_item(rest, types & 15, depth))
            return false;
    return true;
}

/* `out` may be NULL. */
static bool take_fields(slice *rest, unsigned depth, thrift_struct *out)
{
    int64_t id = 0;
    for (unsigned header; take_byte(rest, &header);) {
        if (header == STOP)
            return true;
        id += header >> 4;
        thrift_value v;
        if ((header < 16 && (!take_zigzag(rest, &id) || id > INT16_MAX)) ||
            !take_value(rest, header & 15, depth + 1, &v))
            break;
        if (out && (uint64_t)id < COUNT_OF(out->field))
            out->field[id] = v;
    }
    return false;
}

static bool take_value(slice *rest, unsigned type, unsigned depth, thrift_value *v)
{
    uint64_t size;
    *v = (thrift_value){(uint8_t)type, .number = type == YES, .bytes = *rest};
    switch (depth > DEEPEST ? STOP : type) {
    case YES:
    case NO:
        return true;
    case BYTE:
        return take_bytes(rest, 1, &v->bytes);
    case I16:
    case I32:
    case I64:
        return take_zigzag(rest, &v->number);
    case DOUBLE:
    case UUID:
        return take_bytes(rest, type == UUID ? 16 : 8, &v->bytes);
    case BINARY:
        return take_varint(rest, &size) && take_bytes(rest, size, &v->bytes);
    case LIST:
    case SET:
        return take_list(rest, depth, v);
    case MAP:
        return skip_map(rest, depth);
    case STRUCT:
        return take_fields(rest, depth, NULL);
    default:
        return false;
    }
}

bool thrift_take_struct(slice *rest, thrift_struct *out)
{
    *out = (thrift_struct){0};
    return take_fields(rest, 0, out);
}

int64_t thrift_number(thrift_value v, int64_t absent)
{
    return v.type >= YES && v.type <= I64 && v.type != BYTE ? v.number : absent;
}

slice thrift_string(thrift_value v)
{
    return v.type == BINARY ? v.bytes : slice_of("");
}

thrift_struct thrift_fields(thrift_value v)
{
    thrift_struct s = {0};
    if (v.type == STRUCT)
        take_fields(&v.bytes, 0, &s);
    return s;
}

bool thrift_next(thrift_value *list, thrift_struct *item)
{
    if (list->item_type != STRUCT || !list->number)
        return false;
    list->number--;
    return thrift_take_struct(&list->bytes, item);
}

unsigned thrift_member(thrift_value v, thrift_struct *member)
{
    thrift_struct all = thrift_fields(v);
    unsigned id = COUNT_OF(all.field) - 1;
    while (id && all.field[id].type != STRUCT)
        id--;
    *member = thrift_fields(all.field[id]);
    return id;
}
