/* Converts a stream to UTF-8, through iconv. */
#include "base/wording.h"
#include "read/source/stream.h"

#include <errno.h>
#include <iconv.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct decoding_stream {
    stream base;
    iconv_t converter;
    const char *encoding;
    size_t unit; /* bytes to skip at invalid input; 0 until some is met */
    bool is_flushed;
    size_t input_size;
    slice ready;
    char input[16384], output[65536];
} decoding_stream;

static bool is_open(iconv_t converter)
{
    return (intptr_t)converter != -1;
}

/* Finds the size of the encoding's code unit, which its name does not reliably tell: four zero
 * bytes decode to four characters, but to two in UTF-16 and one in UTF-32. */
static bool find_unit(task *t, decoding_stream *d)
{
    iconv_t probe = iconv_open("UTF-8", d->encoding);
    if (!is_open(probe))
        return fail_system(t, "decode", d->base.name);
    char zeros[4] = {0};
    char characters[4];
    char *in = zeros;
    char *out = characters;
    iconv(probe, &in, &(size_t){sizeof zeros}, &out, &(size_t){sizeof characters});
    iconv_close(probe);
    d->unit = out > characters ? sizeof zeros / (size_t)(out - characters) : 1;
    return true;
}

static bool convert_more(task *t, decoding_stream *d)
{
    size_t got;
    if (!stream_read(t, d->base.inner, d->input + d->input_size, sizeof d->input - d->input_size,
                     &got))
        return false;
    char *in = d->input;
    char *out = d->output;
    size_t in_left = d->input_size + got;
    size_t out_left = sizeof d->output - 16;
    while (in_left && iconv(d->converter, &in, &in_left, &out, &out_left) == (size_t)-1) {
        if (errno == E2BIG || !out_left || (errno == EINVAL && got))
            break;
        if (!d->unit && !find_unit(t, d))
            return false;
        *out++ = '\xFF';
        out_left--;
        in += MIN(d->unit, in_left);
        in_left -= MIN(d->unit, in_left);
    }
    if (!got && !in_left) { /* some converters hold back a letter that an accent might follow */
        d->is_flushed = true;
        out_left += 16;
        iconv(d->converter, NULL, NULL, &out, &out_left);
    }
    memmove(d->input, in, in_left);
    d->input_size = in_left;
    d->ready = slice_between(d->output, out);
    return true;
}

static bool read_decoded(task *t, stream *s, char *out, size_t capacity, size_t *got)
{
    decoding_stream *d = (decoding_stream *)s;
    while (!d->ready.size && !d->is_flushed)
        if (!convert_more(t, d))
            return false;
    *got = MIN(capacity, d->ready.size);
    memcpy(out, d->ready.data, *got);
    d->ready = slice_from(d->ready, *got);
    return true;
}

/* What has arrived may be only a part of a character. */
static bool await_decoded(task *t, stream *s, int milliseconds, bool *is_ready)
{
    decoding_stream *d = (decoding_stream *)s;
    *is_ready = true;
    while (*is_ready && !d->ready.size && !s->inner->ended)
        if (!stream_await(t, s->inner, milliseconds, is_ready) ||
            (*is_ready && !convert_more(t, d)))
            return false;
    return true;
}

static void close_decoded(stream *s)
{
    iconv_close(((decoding_stream *)s)->converter);
}

/* Python's spellings of two common encodings are not among iconv's. */
static const char *iconv_name(const char *encoding)
{
    if (!encoding || slice_is_among(slice_of(encoding), "utf-8 utf8 utf-8-sig"))
        return NULL;
    return slice_is(slice_of(encoding), "latin-1") ? "ISO-8859-1" : encoding;
}

bool check_encoding(task *t, const char *encoding)
{
    if (!iconv_name(encoding))
        return true;
    iconv_t converter = iconv_open("UTF-8", iconv_name(encoding));
    if (!is_open(converter) && errno != EINVAL)
        return fail_system(t, "decode", encoding);
    if (!is_open(converter))
        return fail_usage(t, "--encoding does not know '%s'; 'iconv -l' lists the names",
                          shown(slice_of(encoding)).text);
    iconv_close(converter);
    return true;
}

static bool open_converter(task *t, stream **s, const char *encoding)
{
    decoding_stream *d = stream_new(t, sizeof *d, *s, (*s)->name);
    if (!d)
        return false;
    *s = &d->base;
    if (!is_open(d->converter = iconv_open("UTF-8", encoding)))
        return fail_system(t, "decode", d->base.name);
    d->encoding = encoding;
    d->base.read = read_decoded;
    d->base.await = d->base.inner->await ? await_decoded : NULL;
    d->base.close = close_decoded;
    return true;
}

static bool has_wide_mark(slice head)
{
    return slice_starts(head, "\xFF\xFE") || slice_starts(head, "\xFE\xFF");
}

static bool has_early_nul(slice head)
{
    return head.size >= 4 && (!head.data[0] || !head.data[1]) && (!head.data[2] || !head.data[3]);
}

bool needs_decoding(slice head)
{
    return slice_starts(head, BYTE_ORDER_MARK) || has_wide_mark(head) || has_early_nul(head);
}

const char *wide_encoding(slice head)
{
    return has_wide_mark(head)    ? "UTF-16"
           : !has_early_nul(head) ? NULL
           : head.data[0]         ? "UTF-16LE"
                                  : "UTF-16BE";
}

static bool refuse_wide(task *t, const stream *s, const char *likely)
{
    set_error(t, TERMSIFT_ERROR_DATA,
              "%s, line 1: this is not UTF-8 text; if it is %s, --encoding says so",
              shown_path(s->name).text, likely);
    suggest_options(t, "--encoding %s", likely);
    return false;
}

bool stream_decode(task *t, stream **s, const char *encoding)
{
    slice head;
    if (!stream_peek(t, *s, &head))
        return false;
    if (iconv_name(encoding)) {
        if (slice_starts(head, BYTE_ORDER_MARK))
            return fail_data(t,
                             "%s, line 1: its byte-order mark says UTF-8, but --encoding says %s",
                             shown_path((*s)->name).text, encoding);
        if (!open_converter(t, s, iconv_name(encoding)) || !stream_peek(t, *s, &head))
            return false;
    }
    if (wide_encoding(head))
        return refuse_wide(t, *s, wide_encoding(head));
    if (slice_starts(head, BYTE_ORDER_MARK))
        (*s)->unread = slice_from(head, strlen(BYTE_ORDER_MARK));
    return true;
}
