#include "text/strip.h"

#include "base/entities.h"

/* Returns the first piece of `text` to remove, or a slice with NULL data. */
typedef slice finder(slice text);

static bool is_alphanumeric_or(char c, const char *others)
{
    return is_letter(c) || is_digit(c) || (c && strchr(others, c));
}

static const char *skip_forward(const char *at, const char *end, const char *others)
{
    while (at < end && is_alphanumeric_or(*at, others))
        at++;
    return at;
}

static const char *skip_back(const char *start, const char *at, const char *others)
{
    while (at > start && is_alphanumeric_or(at[-1], others))
        at--;
    return at;
}

static const char *next_of(const char *at, const char *end, char c)
{
    return at < end ? memchr(at, c, (size_t)(end - at)) : NULL;
}

/* The quote that closes the attribute value opened at `at`, or `at` if none does before a tag. */
static const char *closing_quote(const char *at, const char *end)
{
    const char *close = at + 1;
    while (close < end && *close != *at && *close != '<')
        close++;
    return close < end && *close == *at ? close : at;
}

/* The end of the tag that opens at `at`, or NULL if that '<' is ordinary text. */
static const char *tag_end(const char *at, const char *end, slice *name)
{
    const char *start = at + 1 + (at + 1 < end && (at[1] == '/' || at[1] == '!' || at[1] == '?'));
    at = skip_forward(start, end, "-:");
    *name = slice_between(start, at);
    if (at == start || at == end || !is_letter(*start) ||
        !(is_space(*at) || *at == '/' || *at == '>'))
        return NULL;
    for (; at < end && *at != '<' && *at != '>'; at++)
        if ((*at == '"' || *at == '\'') && at[-1] == '=')
            at = closing_quote(at, end);
    return at < end && *at == '>' ? at + 1 : NULL;
}

/* Scripts and style sheets are not text. Like comments, they may run to the end. */
static const char *element_end(const char *at, const char *end, const char *element)
{
    for (slice name; (at = next_of(at, end, '<')); at++) {
        const char *after = tag_end(at, end, &name);
        if (after && at[1] == '/' && slice_is(name, element))
            return after;
    }
    return end;
}

static slice find_markup(slice text)
{
    const char *end = slice_end(text);
    for (const char *at = text.data; (at = next_of(at, end, '<')); at++) {
        slice name;
        const char *after = tag_end(at, end, &name);
        if (slice_starts(slice_between(at, end), "<!--")) {
            after = memmem(at, (size_t)(end - at), "-->", 3);
            after = after ? after + 3 : end;
        } else if (after && at[1] != '/' && after[-2] != '/' &&
                   slice_is_among(name, "script style")) {
            after = element_end(after, end, slice_is(name, "style") ? "style" : "script");
        }
        if (after)
            return slice_between(at, after);
    }
    return (slice){0};
}

/* The two-byte alphabets, U+00C0 to U+07FF, may be part of an address. Below that range are the
 * no-break space and punctuation; above it, scripts that may follow an address without a space. */
static bool is_two_byte_letter(const char *at, const char *end)
{
    return end - at >= 2 && (uint8_t)at[0] >= 0xC3 && (uint8_t)at[0] < 0xE0 &&
           (at[1] & 0xC0) == 0x80;
}

static const char *address_end(const char *at, const char *end, const char *others)
{
    while (is_two_byte_letter(at = skip_forward(at, end, others), end))
        at += 2;
    return at;
}

static const char *address_start(const char *start, const char *at, const char *others)
{
    while ((at = skip_back(start, at, others)) - start >= 2 && is_two_byte_letter(at - 2, at))
        at -= 2;
    return at;
}

static slice find_url(slice text)
{
    const char *end = slice_end(text);
    for (const char *at = text.data; at < end; at++) {
        if (*at != ':' && *at != '.')
            continue;
        const char *start = skip_back(text.data, at, "");
        if (*at == ':' ? start == at || !slice_starts(slice_between(at, end), "://")
                       : !slice_is(slice_between(start, at), "www") ||
                             skip_forward(at + 1, end, "") == at + 1)
            continue;
        return slice_between(start, address_end(at, end, "!#$%&'()*+,-./:;=?@[\\]^_`{|}~"));
    }
    return (slice){0};
}

static slice find_email(slice text)
{
    const char *end = slice_end(text);
    for (const char *at = text.data; (at = next_of(at, end, '@')); at++) {
        const char *start = address_start(text.data, at, "._%+-");
        const char *after = address_end(at + 1, end, ".-");
        while (after[-1] == '.' || after[-1] == '-')
            after--;
        if (start < at && next_of(at + 2, after, '.'))
            return slice_between(start, after);
    }
    return (slice){0};
}

static bool remove_all(task *t, finder *find, slice text, buffer *out)
{
    out->count = 0;
    bool (*append)(task *, buffer *, slice) = find == find_markup ? append_decoded : buffer_append;
    for (slice piece; (piece = find(text)).data;
         text = slice_between(slice_end(piece), slice_end(text)))
        if (!append(t, out, slice_between(text.data, piece.data)) || !array_push(t, out, ' '))
            return false;
    return append(t, out, text);
}

bool strip_text(task *t, stripper *s, unsigned what, slice *text)
{
    static finder *const finders[] = {find_markup, find_url, find_email};
    for (size_t i = 0, done = 0; i < COUNT_OF(finders); i++) {
        if (!(what & 1U << i))
            continue;
        buffer *out = &s->results[done++ % 2];
        if (!remove_all(t, finders[i], *text, out))
            return false;
        *text = buffer_slice(out);
    }
    return true;
}

bool looks_like_html(slice text)
{
    const char *end = slice_end(text);
    slice name;
    for (const char *at = text.data; (at = next_of(at, end, '<')); at++)
        if (tag_end(at, end, &name) &&
            slice_is_among(name, "a b br code div em font h1 h2 h3 html i img li p span strong td"))
            return true;
    int32_t code;
    for (const char *at = text.data; (at = next_of(at, end, '&')); at++)
        if (entity_at(slice_between(at, end), &code))
            return true;
    return false;
}
