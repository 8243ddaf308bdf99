#include "base/bytes.h"

#include <math.h>
#include <stdlib.h>

int slice_compare(slice a, slice b)
{
    size_t shared = MIN(a.size, b.size);
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

bool slice_equal_in_any_case(slice a, slice b)
{
    if (a.size != b.size)
        return false;
    for (size_t i = 0; i < a.size; i++)
        if (a.data[i] != b.data[i] && !(is_letter(a.data[i]) && (a.data[i] ^ b.data[i]) == 0x20))
            return false;
    return true;
}

bool slice_is(slice s, const char *text)
{
    return slice_equal_in_any_case(s, slice_of(text));
}

bool slice_ends(slice s, const char *suffix)
{
    size_t size = strlen(suffix);
    return s.size >= size && slice_is(slice_from(s, s.size - size), suffix);
}

bool slice_is_among(slice s, const char *words)
{
    for (slice rest = slice_of(words), word; slice_next_word(&rest, &word);)
        if (slice_equal_in_any_case(s, word))
            return true;
    return false;
}

slice slice_trim(slice s)
{
    while (s.size && is_space(s.data[0]))
        s = slice_from(s, 1);
    while (s.size && is_space(s.data[s.size - 1]))
        s.size--;
    return s;
}

bool slice_split(slice *rest, char separator, slice *piece)
{
    if (!rest->data)
        return false;
    const char *found = memchr(rest->data, separator, rest->size);
    *piece = found ? slice_between(rest->data, found) : *rest;
    *rest = found ? slice_from(*rest, piece->size + 1) : (slice){0};
    return true;
}

bool slice_split_at(slice *rest, slice separator, slice *piece)
{
    if (!rest->data)
        return false;
    const char *found = memmem(rest->data, rest->size, separator.data, separator.size);
    *piece = found ? slice_between(rest->data, found) : *rest;
    *rest = found ? slice_from(*rest, piece->size + separator.size) : (slice){0};
    return true;
}

bool slice_next_word(slice *rest, slice *word)
{
    size_t start = 0;
    while (start < rest->size && is_space(rest->data[start]))
        start++;
    size_t end = start;
    while (end < rest->size && !is_space(rest->data[end]))
        end++;
    if (start == end)
        return false;
    *word = (slice){rest->data + start, end - start};
    *rest = slice_from(*rest, end);
    return true;
}

bool parse_whole(slice s, uint64_t *value)
{
    *value = 0;
    for (size_t i = 0; i < s.size; i++)
        if (!is_digit(s.data[i]) || __builtin_mul_overflow(*value, 10U, value) ||
            __builtin_add_overflow(*value, (unsigned)(s.data[i] - '0'), value))
            return false;
    return s.size > 0;
}

bool parse_real(slice s, double *value)
{
    uint64_t whole;
    if (parse_whole(s, &whole)) {
        *value = (double)whole;
        return true;
    }
    char text[128];
    if (s.size == 0 || s.size >= sizeof text)
        return false;
    memcpy(text, s.data, s.size);
    text[s.size] = '\0';
    char *end;
    *value = strtod(text, &end);
    return end == text + s.size && strspn(text, "0123456789+-.eE") == s.size && isfinite(*value);
}

char *copy_text(task *t, slice s)
{
    char *copy = allocate(t, s.size + 1, 1);
    if (copy && s.size)
        memcpy(copy, s.data, s.size);
    return copy;
}

bool buffer_vprint(task *t, buffer *b, const char *format, va_list arguments)
{
    for (size_t needed = 64;;) {
        if (!array_reserve(t, b, b->count + needed))
            return false;
        size_t available = b->capacity - b->count;
        va_list copy;
        va_copy(copy, arguments);
        int size = vsnprintf(b->items + b->count, available, format, copy);
        va_end(copy);
        if (size < 0)
            return fail_memory(t);
        if ((size_t)size < available) {
            b->count += (size_t)size;
            return true;
        }
        needed = (size_t)size + 1;
    }
}

bool buffer_print(task *t, buffer *b, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool ok = buffer_vprint(t, b, format, arguments);
    va_end(arguments);
    return ok;
}

void move_slices(char *to, slice *const *parts, size_t count)
{
    for (size_t i = 0; i < count; to += parts[i++]->size) {
        if (parts[i]->size)
            memcpy(to, parts[i]->data, parts[i]->size);
        parts[i]->data = to;
    }
}
