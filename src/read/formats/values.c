#include "read/formats/values.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { SECONDS_A_DAY = 86400 };

slice boolean_text(bool value)
{
    return slice_of(value ? "true" : "false");
}

slice unsigned_text(uint64_t value, char out[static VALUE_SIZE])
{
    char *start = out + VALUE_SIZE;
    do
        *--start = (char)('0' + value % 10);
    while (value /= 10);
    return slice_between(start, out + VALUE_SIZE);
}

static slice with_minus(slice digits, char out[static VALUE_SIZE])
{
    out[digits.data - out - 1] = '-';
    return (slice){digits.data - 1, digits.size + 1};
}

slice integer_text(int64_t value, char out[static VALUE_SIZE])
{
    return value < 0 ? with_minus(unsigned_text(-(uint64_t)value, out), out)
                     : unsigned_text((uint64_t)value, out);
}

slice real_text(double value, bool is_single, char out[static VALUE_SIZE])
{
    if (isnan(value))
        return (slice){0};
    if (fabs(value) < 1e16 && value == floor(value))
        return integer_text((int64_t)value, out);
    for (int digits = is_single ? 6 : 15; digits <= 17; digits++) {
        snprintf(out, VALUE_SIZE, "%.*g", digits, value);
        if ((is_single ? strtof(out, NULL) : strtod(out, NULL)) == value)
            break;
    }
    return slice_of(out);
}

/* Divides a big-endian number by ten, and returns the remainder. */
static unsigned divide_by_ten(uint8_t *bytes, size_t size, bool *is_zero)
{
    unsigned rest = 0;
    *is_zero = true;
    for (size_t i = 0; i < size; i++) {
        rest = rest << 8 | bytes[i];
        bytes[i] = (uint8_t)(rest / 10);
        rest %= 10;
        *is_zero &= !bytes[i];
    }
    return rest;
}

slice decimal_text(slice big_endian, unsigned scale, char out[static VALUE_SIZE])
{
    uint8_t size_of[32];
    bool is_negative = big_endian.size && big_endian.data[0] & 0x80;
    unsigned carry = is_negative;
    for (size_t i = big_endian.size; i--; carry >>= 8) {
        carry += (uint8_t)(is_negative ? ~big_endian.data[i] : big_endian.data[i]);
        size_of[i] = (uint8_t)carry;
    }
    char *start = out + VALUE_SIZE;
    bool is_zero = false;
    for (unsigned place = 0; !is_zero || place <= scale; place++) {
        if (place && place == scale)
            *--start = '.';
        *--start = (char)('0' + divide_by_ten(size_of, big_endian.size, &is_zero));
    }
    slice digits = slice_between(start, out + VALUE_SIZE);
    return is_negative ? with_minus(digits, out) : digits;
}

static size_t print_date(int64_t days, char *out)
{
    struct tm date = {0};
    gmtime_r(&(time_t){days * SECONDS_A_DAY}, &date);
    return (size_t)snprintf(out, VALUE_SIZE / 2, "%04" PRId64 "-%02d-%02d",
                            (int64_t)date.tm_year + 1900, date.tm_mon + 1, date.tm_mday);
}

static size_t print_time(uint64_t ticks, uint64_t per_second, char *out)
{
    uint64_t seconds = ticks / per_second;
    size_t size = (size_t)snprintf(out, VALUE_SIZE / 2, "%02" PRIu64 ":%02u:%02u", seconds / 3600,
                                   (unsigned)(seconds / 60 % 60), (unsigned)(seconds % 60));
    if (ticks % per_second)
        out[size++] = '.';
    for (uint64_t rest = ticks % per_second; rest; rest %= per_second)
        out[size++] = (char)('0' + (rest *= 10) / per_second);
    return size;
}

slice date_text(int32_t days, char out[static VALUE_SIZE])
{
    return (slice){out, print_date(days, out)};
}

slice time_text(uint64_t ticks, int64_t per_second, char out[static VALUE_SIZE])
{
    return (slice){out, print_time(ticks, (uint64_t)per_second, out)};
}

slice timestamp_text(int64_t ticks, int64_t per_second, char out[static VALUE_SIZE])
{
    int64_t per_day = per_second * SECONDS_A_DAY;
    int64_t of_day = ticks % per_day;
    size_t size = print_date(ticks / per_day - (of_day < 0), out);
    out[size++] = ' ';
    return (slice){out, size + print_time((uint64_t)(of_day < 0 ? of_day + per_day : of_day),
                                          (uint64_t)per_second, out + size)};
}
