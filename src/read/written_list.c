#include "read/written_list.h"

#include <math.h>
#include <stdlib.h>
#include <utf8proc.h>

indicator indicator_of(slice text)
{
    double number;
    if (!(text = slice_trim(text)).size)
        return INDICATOR_BLANK;
    if (parse_real(text, &number))
        return number == 0 ? INDICATOR_NO : number == 1 ? INDICATOR_YES : NOT_AN_INDICATOR;
    return slice_is_among(text, "true yes t y x") ? INDICATOR_YES
           : slice_is_among(text, "false no f n") ? INDICATOR_NO
                                                  : NOT_AN_INDICATOR;
}

/* No item is longer than it was written, so `out` needs no checks. */
typedef struct list_reader {
    slice rest;
    char *out;
} list_reader;

static bool take(list_reader *r, const char *text)
{
    bool is_next = slice_starts(r->rest, text);
    r->rest = slice_from(r->rest, is_next ? strlen(text) : 0);
    return is_next;
}

/* Returns -1 unless there are that many hexadecimal digits. */
static int32_t take_hex(list_reader *r, size_t count)
{
    char digits[9] = "";
    memcpy(digits, r->rest.data, MIN(count, r->rest.size));
    if (strspn(digits, "0123456789abcdefABCDEF") != count)
        return -1;
    r->rest = slice_from(r->rest, count);
    return (int32_t)MIN(strtol(digits, NULL, 16), 0x110000);
}

/* What follows a backslash, in Python's or JSON's strings. */
static bool take_escape(list_reader *r)
{
    int32_t code = take(r, "u")                                   ? take_hex(r, 4)
                   : take(r, "x")                                 ? take_hex(r, 2)
                   : take(r, "U")                                 ? take_hex(r, 8)
                   : take(r, "n") || take(r, "r") || take(r, "t") ? ' '
                   : take(r, "\\")                                ? '\\'
                   : take(r, "'")                                 ? '\''
                   : take(r, "/")                                 ? '/'
                   : take(r, "\"")                                ? '"'
                                                                  : -1;
    if (code >= 0xD800 && code < 0xDC00 && take(r, "\\u")) {
        int32_t low = take_hex(r, 4) - 0xDC00;
        code = low >= 0 && low < 0x400 ? 0x10000 + (code - 0xD800) * 0x400 + low : -1;
    }
    if (code <= 0 || !utf8proc_codepoint_valid(code))
        return false;
    r->out += utf8proc_encode_char(code, (uint8_t *)r->out);
    return true;
}

static bool take_string(list_reader *r, const char *quote)
{
    while (!take(r, quote)) {
        if (!r->rest.size)
            return false;
        if (!take(r, "\\")) {
            *r->out++ = r->rest.data[0];
            r->rest = slice_from(r->rest, 1);
        } else if (!take_escape(r)) {
            return false;
        }
    }
    return true;
}

/* A number ends at a space too, as in NumPy's arrays. */
static slice take_bare(list_reader *r)
{
    slice item = {r->rest.data, 0};
    while (item.size < r->rest.size && !strchr(",()[]{}", item.data[item.size]))
        item.size++;
    slice words = item;
    slice first;
    slice second;
    double number;
    if (slice_next_word(&words, &first) && slice_next_word(&words, &second) &&
        (parse_real(first, &number) ? parse_real(second, &number)
                                    : slice_is_among(first, "true false")))
        item = first;
    r->rest = slice_from(r->rest, item.size);
    return slice_trim(item);
}

/* Sets `kind` to what this one item shows. */
static bool take_item(list_reader *r, list_kind *kind)
{
    slice type;
    bool is_wrapped = take(r, "np.") && slice_split(&r->rest, '(', &type); /* np.str_('a') */
    if (!r->rest.data)
        return false;
    const char *quote = take(r, "'") || take(r, "u'") ? "'" : take(r, "\"") ? "\"" : NULL;
    *kind = LIST_FOR_CERTAIN;
    if (quote && !take_string(r, quote))
        return false;
    if (!quote) {
        slice item = take_bare(r);
        double number;
        bool is_number = parse_real(item, &number);
        *kind = is_number ? LIST_WITHOUT_QUOTES : LIST_OF_ONE_WORD;
        if (!item.size || (is_number && number != floor(number))) /* fractions are no classes */
            return false;
        r->out = copy_bytes(r->out, item.data, item.size - (is_number && slice_ends(item, ".")));
    }
    *r->out++ = '\0';
    return !is_wrapped || take(r, ")");
}

static bool take_brackets(list_reader *r)
{
    const char *close = take(r, "[")                    ? "]"
                        : take(r, "{")                  ? "}"
                        : take(r, "(") || take(r, "c(") ? ")"
                                                        : NULL;
    if (!close || !slice_ends(r->rest, close))
        return false;
    r->rest.size--;
    return true;
}

bool parse_written_list(task *t, slice text, buffer *items, list_kind *kind)
{
    *kind = NOT_A_LIST;
    items->count = 0;
    if (!array_reserve(t, items, 2 * text.size + 1))
        return false;
    list_reader r = {slice_trim(text), items->items};
    if (slice_is_among(r.rest, "set() character(0) list()"))
        *kind = LIST_FOR_CERTAIN;
    if (slice_has(text, '\0') || !take_brackets(&r))
        return true;
    list_kind least = LIST_FOR_CERTAIN;
    for (size_t count = 0; (r.rest = slice_trim(r.rest)).size; count++) {
        char *start = r.out;
        list_kind of_item;
        if (!take_item(&r, &of_item))
            return true;
        least = MIN(least, of_item);
        least = count ? MAX(least, LIST_WITHOUT_QUOTES) : least;
        if (take(&r, ":")) {
            indicator value = indicator_of(take_bare(&r));
            if (value != INDICATOR_YES && value != INDICATOR_NO)
                return true;
            r.out = value == INDICATOR_YES ? r.out : start;
        }
        r.rest = slice_trim(r.rest);
        take(&r, ",");
    }
    items->count = (size_t)(r.out - items->items);
    *kind = least;
    return true;
}
