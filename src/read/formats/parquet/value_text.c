#include "read/formats/parquet/value_text.h"

#include "base/unicode.h"
#include "read/formats/parquet/bits.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_DECIMAL = 32 };

static slice whole_number_text(const leaf *l, slice value, char out[static VALUE_SIZE])
{
    uint64_t bits = value.size == 4 ? little_endian(value.data, 4) : little_endian(value.data, 8);
    int64_t number = value.size == 4 ? (int32_t)bits : (int64_t)bits;
    switch (l->logical) {
    case LOGICAL_UNSIGNED:
        return unsigned_text(bits, out);
    case LOGICAL_DECIMAL:
        bits = big_endian64((uint64_t)number);
        return decimal_text((slice){(const char *)&bits, sizeof bits}, (unsigned)l->scale, out);
    case LOGICAL_DATE:
        return date_text((int32_t)number, out);
    case LOGICAL_TIME:
        return time_text(bits, l->scale, out);
    case LOGICAL_TIMESTAMP:
        return timestamp_text(number, l->scale, out);
    default:
        return bits < strings_count(&l->class_names)            ? strings_at(&l->class_names, bits)
               : number == -1 && strings_count(&l->class_names) ? (slice){0}
                                                                : integer_text(number, out);
    }
}

/* Nanoseconds and a Julian day. Together they may not fit in 64 bits. Before 1970, older versions
 * of Arrow count the nanoseconds back from the next day. */
static slice int96_text(slice value, char out[static VALUE_SIZE])
{
    enum { JULIAN_1970 = 2440588 };
    char time[VALUE_SIZE];
    uint64_t nanoseconds = little_endian(value.data, 8);
    uint64_t day = little_endian(value.data + 8, 4);
    if ((int64_t)nanoseconds < 0) {
        nanoseconds += 86400 * 1000000000ULL;
        day--;
    }
    slice clock = time_text(nanoseconds, 1000000000, time);
    size_t size = date_text((int32_t)(day - JULIAN_1970), out).size;
    out[size++] = ' ';
    memcpy(out + size, clock.data, clock.size);
    return (slice){out, size + clock.size};
}

static slice float_text(slice value, char out[static VALUE_SIZE])
{
    union {
        uint32_t bits;
        float number;
    } narrow = {(uint32_t)little_endian(value.data, 4)};
    union {
        uint64_t bits;
        double number;
    } wide = {little_endian(value.data, value.size)};
    return real_text(value.size == 4 ? narrow.number : wide.number, value.size == 4, out);
}

/* With the fewest digits that lie nearer to it than to any other half float. */
static slice half_float_text(slice value, char out[static VALUE_SIZE])
{
    unsigned bits = (unsigned)little_endian(value.data, 2);
    int exponent = (int)(bits >> 10 & 31);
    unsigned fraction = bits & 1023;
    double step = ldexp(1, MAX(exponent, 1) - 25);
    double size = exponent < 31 ? step * (exponent ? fraction + 1024 : fraction)
                  : fraction    ? NAN
                                : INFINITY;
    double step_below = fraction || exponent < 2 ? step : step / 2;
    double shortest = size;
    for (int digits = 1; digits <= 5 && size > floor(size); digits++) {
        snprintf(out, VALUE_SIZE, "%.*g", digits, size);
        shortest = strtod(out, NULL);
        if (shortest > size - step_below / 2 && shortest < size + step / 2)
            break;
    }
    return real_text(bits >> 15 ? -shortest : shortest, false, out);
}

static slice uuid_text(slice value, char out[static VALUE_SIZE])
{
    size_t size = 0;
    for (size_t i = 0; i < value.size; i++) {
        if (i >= 4 && i <= 10 && i % 2 == 0)
            out[size++] = '-';
        out[size++] = "0123456789abcdef"[(uint8_t)value.data[i] >> 4];
        out[size++] = "0123456789abcdef"[value.data[i] & 15];
    }
    return (slice){out, size};
}

static bool array_text(const leaf *l, slice value, char out[static VALUE_SIZE], slice *text)
{
    if (l->logical == LOGICAL_DECIMAL && value.size > LONGEST_DECIMAL)
        return false;
    *text = l->logical == LOGICAL_DECIMAL   ? decimal_text(value, (unsigned)l->scale, out)
            : l->logical == LOGICAL_UUID    ? uuid_text(value, out)
            : l->logical == LOGICAL_FLOAT16 ? half_float_text(value, out)
                                            : value;
    return !holds_raw_bytes(l) || (utf8_valid_size(value) == value.size && !slice_has(value, '\0'));
}

bool leaf_value_text(const leaf *l, slice value, char out[static VALUE_SIZE], slice *text)
{
    if (l->physical >= PHYSICAL_BYTE_ARRAY)
        return array_text(l, value, out, text);
    *text = l->physical == PHYSICAL_BOOLEAN ? boolean_text(value.data[0])
            : l->physical == PHYSICAL_INT96 ? int96_text(value, out)
            : l->physical >= PHYSICAL_FLOAT ? float_text(value, out)
                                            : whole_number_text(l, value, out);
    return true;
}
