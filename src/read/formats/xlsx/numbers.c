#include "read/formats/xlsx/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum {
    PER_SECOND = 1000, /* Excel shows nothing finer */
    PER_DAY = 86400 * PER_SECOND,
    DAYS_1900_TO_1970 = 25569,
    DAYS_1904_TO_1970 = 24107,
    FIRST_DAY = -719162, /* the years 1 to 9999, in days from 1970 */
    LAST_DAY = 2932896
};

/* From 27 to 36 and from 50 on, these are the formats of East Asian and Thai versions. */
number_style style_of_id(uint64_t id)
{
    static const struct {
        uint8_t first, last, style;
    } ranges[] = {{14, 17, STYLE_DATE},      {18, 21, STYLE_TIME},     {22, 22, STYLE_TIMESTAMP},
                  {27, 31, STYLE_DATE},      {32, 33, STYLE_TIME},     {34, 36, STYLE_DATE},
                  {45, 45, STYLE_TIME},      {46, 46, STYLE_DURATION}, {47, 47, STYLE_TIME},
                  {50, 58, STYLE_DATE},      {71, 74, STYLE_DATE},     {75, 76, STYLE_TIME},
                  {77, 77, STYLE_TIMESTAMP}, {78, 78, STYLE_TIME},     {79, 79, STYLE_DURATION},
                  {80, 80, STYLE_TIME},      {81, 81, STYLE_DATE}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (id >= ranges[i].first && id <= ranges[i].last)
            return ranges[i].style;
    return STYLE_NUMBER;
}

/* Quotes, \, _ and * make literals, and brackets hold colours, conditions and locales. */
number_style style_of_code(slice code)
{
    unsigned style = STYLE_NUMBER;
    bool has_m = false; /* a month, unless it stands with hours or seconds */
    while (code.size && *code.data != ';') {
        char c = *code.data;
        slice inside;
        code = slice_from(code, 1);
        if (c == '"' || c == '[') {
            slice_split(&code, c == '[' ? ']' : '"', &inside);
            if (c == '[' && slice_is_among(inside, "h hh m mm s ss"))
                return STYLE_DURATION;
        } else if (c == '\\' || c == '_' || c == '*') {
            code = slice_from(code, code.size > 0);
        } else if (is_letter(c)) {
            style |= strchr("dy", c | 0x20) ? STYLE_DATE : strchr("hs", c | 0x20) ? STYLE_TIME : 0;
            has_m |= (c | 0x20) == 'm';
        }
    }
    return style || !has_m ? style : STYLE_DATE;
}

/* `ticks` counts from 1970. */
static slice moment_text(int64_t ticks, number_style style, char *out)
{
    int64_t of_day = (ticks % PER_DAY + PER_DAY) % PER_DAY;
    return style == STYLE_DATE        ? date_text((int32_t)((ticks - of_day) / PER_DAY), out)
           : style == STYLE_TIMESTAMP ? timestamp_text(ticks, PER_SECOND, out)
                                      : time_text((uint64_t)of_day, PER_SECOND, out);
}

slice number_text(slice written, number_style style, bool counts_from_1904,
                  char out[static VALUE_SIZE])
{
    uint64_t whole;
    double value;
    written = slice_trim(written);
    if (!style && parse_whole(written, &whole)) /* an id keeps all the digits that it was given */
        return unsigned_text(whole, out);
    if (!parse_real(written, &value))
        return written;
    /* Excel counts a 29 February 1900, which never was. */
    double days = counts_from_1904 ? value - DAYS_1904_TO_1970
                                   : value - DAYS_1900_TO_1970 + (value >= 1 && value < 60);
    if (style && days >= FIRST_DAY && days < LAST_DAY + 1 && (value >= 0 || style & STYLE_DATE))
        return style == STYLE_DURATION
                   ? time_text((uint64_t)llround(value * PER_DAY), PER_SECOND, out)
                   : moment_text(llround(days * PER_DAY), style, out);
    snprintf(out, VALUE_SIZE, "%.15g", value);
    return value != 0 && fabs(value) < 1e14 ? slice_of(out)
                                            : real_text(strtod(out, NULL), false, out);
}

slice iso_date_text(slice written, number_style style, char out[static VALUE_SIZE])
{
    written = slice_trim(written);
    snprintf(out, VALUE_SIZE, "%.*s", (int)MIN(written.size, VALUE_SIZE), written.data);
    struct tm date = {.tm_year = 70, .tm_mday = 1};
    struct tm time = {0};
    const char *after_date = strptime(out, "%Y-%m-%d", &date);
    const char *rest = after_date ? after_date : out;
    const char *after_time = strptime(rest + (*rest == 'T'), "%H:%M:%S", &time);
    rest = after_time ? after_time : rest;
    size_t fraction_size = *rest == '.' ? 1 + strspn(rest + 1, "0123456789") : 0;
    double fraction = 0;
    if (rest == out || (fraction_size && !parse_real((slice){rest, fraction_size}, &fraction)) ||
        (rest[fraction_size] && strcmp(rest + fraction_size, "Z") != 0))
        return written;
    int64_t seconds =
        (after_date ? timegm(&date) : 0) + time.tm_hour * 3600L + time.tm_min * 60L + time.tm_sec;
    if (!after_date || !style)
        style = (after_date ? STYLE_DATE : 0) | (after_time ? STYLE_TIME : 0);
    return moment_text(seconds * PER_SECOND + llround(fraction * PER_SECOND), style, out);
}
