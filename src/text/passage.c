#include "text/passage.h"

#include "base/unicode.h"

enum { BYTES_BEFORE = 40, BYTES_AFTER = 48, LONGEST_CUT_WORD = 14 };

bool append_on_one_line(task *t, buffer *out, slice text)
{
    if (!array_reserve(t, out, out->count + text.size + 1))
        return false;
    char *end = out->items + out->count;
    bool is_after_blank = !out->count || end[-1] == ' ';
    for (size_t i = 0; i < text.size; i++) {
        bool is_blank = (unsigned char)text.data[i] <= ' ';
        *end = (char)(is_blank ? ' ' : text.data[i]);
        end += !(is_blank && is_after_blank);
        is_after_blank = is_blank;
    }
    *end = '\0';
    out->count = (size_t)(end - out->items);
    return true;
}

/* last_words and first_words cut at a space if one is near, else between characters. */
static slice last_words(slice text, size_t size)
{
    if (text.size <= size + LONGEST_CUT_WORD)
        return text;
    size_t start = text.size - size;
    for (size_t i = 0; i < LONGEST_CUT_WORD; i++)
        if (is_space(text.data[start + i]) && !is_space(text.data[start + i + 1]))
            return slice_from(text, start + i + 1);
    return slice_from(text, character_start(text, start));
}

static slice first_words(slice text, size_t size)
{
    if (text.size <= size + LONGEST_CUT_WORD)
        return text;
    for (size_t i = 0; i < LONGEST_CUT_WORD; i++)
        if (is_space(text.data[size - i]) && !is_space(text.data[size - i - 1]))
            return (slice){text.data, size - i};
    return (slice){text.data, character_start(text, size)};
}

bool cut_passage(task *t, slice text, slice span, passage *p)
{
    slice before = last_words(slice_between(text.data, span.data), BYTES_BEFORE + p->further_bytes);
    slice after = first_words(slice_between(slice_end(span), slice_end(text)),
                              BYTES_AFTER + p->further_bytes);
    p->text.count = 0;
    if (!buffer_append(t, &p->text, slice_of(before.data > text.data ? "…" : "")) ||
        !append_on_one_line(t, &p->text, before))
        return false;
    p->mark_start = p->text.count;
    if (!append_on_one_line(t, &p->text, span))
        return false;
    p->mark_end = p->text.count;
    return append_on_one_line(t, &p->text, after) &&
           buffer_append(t, &p->text, slice_of(slice_end(after) < slice_end(text) ? "…" : ""));
}
