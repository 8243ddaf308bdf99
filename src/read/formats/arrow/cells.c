#include "read/formats/arrow/cells.h"

#include "read/formats/values.h"

#include <math.h>

/* Where a value lies. The type is NULL if it is missing. */
typedef struct value {
    const arrow_type *type;
    const arrow_array *array;
    int64_t place;
} value;

static int64_t signed_at(value v)
{
    return arrow_integer(v.array->buffers[1], v.type->width, v.place);
}

static uint64_t unsigned_at(value v)
{
    return (uint64_t)signed_at(v) & UINT64_MAX >> (64 - 8 * v.type->width);
}

static value value_at(const arrow_type *type, const arrow_array *a, int64_t index)
{
    value v = {type, a, a->offset + index};
    if (type->kind == ARROW_NULL || arrow_is_null(a, v.place))
        return (value){0};
    return type->kind == ARROW_DICTIONARY
               ? value_at(type->inner, a->dictionary, (int64_t)unsigned_at(v))
               : v;
}

/* A struct's offset adds to those of its members. */
static value find_value(const frame_column *c, const arrow_array *a, int64_t index)
{
    if (c->unreadable)
        return (value){0};
    for (size_t level = 0; level < c->depth; a = a->children[c->path[level++]]) {
        index += a->offset;
        if (arrow_is_null(a, index))
            return (value){0};
    }
    return value_at(&c->type, a, index);
}

static double half_precision(uint64_t bits)
{
    int exponent = (int)(bits >> 10 & 31);
    double fraction = (double)(bits & 1023);
    double size = exponent == 31 ? (fraction > 0 ? NAN : INFINITY)
                  : exponent     ? ldexp(1024 + fraction, exponent - 25)
                                 : ldexp(fraction, -24);
    return bits >> 15 ? -size : size;
}

static double real_at(value v)
{
    uint64_t bits = unsigned_at(v);
    return v.type->width == 8   ? *(double *)memcpy(&(double){0}, &bits, 8)
           : v.type->width == 4 ? *(float *)memcpy(&(float){0}, &(uint32_t){(uint32_t)bits}, 4)
                                : half_precision(bits);
}

static slice decimal_at(value v, char out[static VALUE_SIZE])
{
    char big_endian[32];
    unsigned width = v.type->width;
    const char *bytes = (const char *)v.array->buffers[1] + v.place * width;
    for (unsigned i = 0; i < width; i++)
        big_endian[i] = bytes[__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? i : width - 1 - i];
    return decimal_text((slice){big_endian, width}, (unsigned)v.type->scale, out);
}

/* Among classes, -1 is no label. */
static slice class_or_integer(const string_list *names, int64_t number, char out[static VALUE_SIZE])
{
    if (!names || number < -1 || number >= (int64_t)strings_count(names))
        return integer_text(number, out);
    return number < 0 ? (slice){0} : strings_at(names, (size_t)number);
}

static slice text_of(value v, char out[static VALUE_SIZE])
{
    slice text = {0};
    switch (v.type ? v.type->kind : ARROW_NULL) {
    case ARROW_TEXT:
        text.data = arrow_text(v.array, v.type->width, v.place, &text.size);
        return text;
    case ARROW_BOOLEAN:
        return boolean_text(arrow_bit(v.array->buffers[1], v.place));
    case ARROW_SIGNED:
        return class_or_integer(v.type->class_names, signed_at(v), out);
    case ARROW_UNSIGNED:
        return unsigned_text(unsigned_at(v), out);
    case ARROW_REAL:
        return real_text(real_at(v), v.type->width < 8, out);
    case ARROW_DECIMAL:
        return decimal_at(v, out);
    case ARROW_DATE:
        return date_text((int32_t)(signed_at(v) / v.type->scale), out);
    case ARROW_TIME:
        return time_text(unsigned_at(v), v.type->scale, out);
    case ARROW_TIMESTAMP:
        return timestamp_text(signed_at(v), v.type->scale, out);
    default:
        return text;
    }
}

/* Returns the number of a list's items, and gives the index of the first. */
static int64_t items_of(value list, int64_t *first)
{
    const arrow_type *type = list.type;
    *first = type->kind == ARROW_FIXED_LIST ? list.place * type->scale : signed_at(list);
    return type->kind == ARROW_FIXED_LIST ? type->scale
           : type->kind == ARROW_LIST_VIEW
               ? arrow_integer(list.array->buffers[2], type->width, list.place)
               : arrow_integer(list.array->buffers[1], type->width, list.place + 1) - *first;
}

/* A missing item is empty. A NUL within one becomes a space, lest it split the item. */
static bool spell_list(task *t, value list, buffer *out)
{
    int64_t first;
    int64_t count = items_of(list, &first);
    char spelt[VALUE_SIZE];
    out->count = 0;
    for (int64_t i = first; i < first + count; i++) {
        size_t start = out->count;
        value item = value_at(list.type->inner, list.array->children[0], i);
        if (!buffer_append(t, out, text_of(item, spelt)))
            return false;
        for (char *nul = out->items + start; (nul += strlen(nul)) < out->items + out->count;)
            *nul = ' ';
        out->count++;
    }
    return true;
}

bool frame_cell(task *t, const frame_column *c, const arrow_array *rows, int64_t row, buffer *spelt,
                cell *out)
{
    value v = find_value(c, rows, row);
    bool is_list = v.type && v.type->kind >= ARROW_LIST;
    if (!(is_list ? spell_list(t, v, spelt) : array_reserve(t, spelt, VALUE_SIZE)))
        return false;
    *out = (cell){is_list ? buffer_slice(spelt) : text_of(v, spelt->items), .is_list = is_list};
    return true;
}

size_t frame_cell_size(const frame_column *c, const arrow_array *rows, int64_t row)
{
    enum { USUAL_ITEM = 16 };
    value v = find_value(c, rows, row);
    size_t size = 0;
    if (v.type && v.type->kind == ARROW_TEXT)
        arrow_text(v.array, v.type->width, v.place, &size);
    else if (v.type && v.type->kind >= ARROW_LIST)
        size = (size_t)items_of(v, &(int64_t){0}) * USUAL_ITEM;
    return size;
}
