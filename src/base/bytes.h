/* Byte strings. A slice borrows its bytes and need not end in a NUL. A buffer owns its bytes, and
 * has a NUL after them following buffer_append or buffer_print. */
#pragma once

#include "base/task.h"

#include <stdarg.h>
#include <string.h>

typedef struct slice {
    const char *data;
    size_t size;
} slice;

typedef ARRAY(char) buffer;

static inline slice slice_of(const char *text)
{
    return (slice){text, strlen(text)};
}

static inline slice slice_between(const char *start, const char *end)
{
    return (slice){start, (size_t)(end - start)};
}

static inline const char *slice_end(slice s)
{
    return s.data + s.size;
}

static inline slice slice_from(slice s, size_t offset)
{
    return (slice){s.data + offset, s.size - offset};
}

static inline bool slice_equal(slice a, slice b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool slice_starts(slice s, const char *prefix)
{
    size_t size = strlen(prefix);
    return s.size >= size && memcmp(s.data, prefix, size) == 0;
}

static inline bool slice_has(slice s, char c)
{
    return s.size && memchr(s.data, c, s.size);
}

/* Returns the last place of `c`, or NULL. */
static inline const char *slice_last(slice s, char c)
{
    while (s.size--)
        if (s.data[s.size] == c)
            return s.data + s.size;
    return NULL;
}

/* Like memcpy, but returns the end of the copy. */
static inline char *copy_bytes(void *to, const void *from, size_t size)
{
    return (char *)memcpy(to, from, size) + size;
}

static inline bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_letter(char c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

int slice_compare(slice a, slice b);

/* These four ignore the case of ASCII letters. `words` is separated by spaces. */
bool slice_equal_in_any_case(slice a, slice b);
bool slice_is(slice s, const char *text);
bool slice_ends(slice s, const char *suffix);
bool slice_is_among(slice s, const char *words);

/* Drops ASCII white space at both ends. */
slice slice_trim(slice s);

/* Takes the next piece off `rest`, which has NULL data after the last. Pieces may be empty. */
bool slice_split(slice *rest, char separator, slice *piece);

/* The same for a separator of one byte or more. */
bool slice_split_at(slice *rest, slice separator, slice *piece);

/* Takes the next run without ASCII white space off `rest`. */
bool slice_next_word(slice *rest, slice *word);

/* False unless the slice is a number and nothing else. A real must be decimal and finite. */
bool parse_whole(slice s, uint64_t *value);
bool parse_real(slice s, double *value);

/* Returns a NUL-terminated copy in the task's pool. */
char *copy_text(task *t, slice s);

/* Copies the slices end to end into `to`, and points them at their copies. */
void move_slices(char *to, slice *const *parts, size_t count);

static inline slice buffer_slice(const buffer *b)
{
    return (slice){b->items ? b->items : "", b->count};
}

static inline bool buffer_append(task *t, buffer *b, slice s)
{
    if (!array_reserve(t, b, b->count + s.size + 1))
        return false;
    if (s.data)
        memcpy(b->items + b->count, s.data, s.size);
    b->count += s.size;
    b->items[b->count] = '\0';
    return true;
}

bool buffer_print(task *t, buffer *b, const char *format, ...) PRINTF_LIKE(3);
bool buffer_vprint(task *t, buffer *b, const char *format, va_list arguments);
