/* The structs of Arrow's C data and stream interfaces, whose layout Arrow fixes for good, and the
 * reading of their buffers. It includes nothing of ours, so the Python extension uses it too. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct ArrowSchema {
    const char *format, *name, *metadata;
    int64_t flags, child_count;
    struct ArrowSchema **children, *dictionary;
    void (*release)(struct ArrowSchema *);
    void *private_data;
} arrow_schema;

typedef struct ArrowArray {
    int64_t length, null_count, offset, buffer_count, child_count;
    const void **buffers; /* validity; then values, offsets or views; then bytes */
    struct ArrowArray **children, *dictionary;
    void (*release)(struct ArrowArray *);
    void *private_data;
} arrow_array;

typedef struct ArrowArrayStream {
    int (*get_schema)(struct ArrowArrayStream *, arrow_schema *);
    int (*get_next)(struct ArrowArrayStream *, arrow_array *);
    const char *(*get_last_error)(struct ArrowArrayStream *);
    void (*release)(struct ArrowArrayStream *);
    void *private_data;
} arrow_stream;

/* A place is an index plus the array's offset. */

static inline bool arrow_bit(const void *bits, int64_t place)
{
    return ((const uint8_t *)bits)[place / 8] >> place % 8 & 1;
}

static inline bool arrow_is_null(const arrow_array *a, int64_t place)
{
    return a->null_count && a->buffers[0] && !arrow_bit(a->buffers[0], place);
}

/* A signed number of 1, 2, 4 or 8 bytes. A buffer need not be aligned. */
static inline int64_t arrow_integer(const void *values, unsigned width, int64_t place)
{
    const char *at = (const char *)values + place * width;
    return width == 8   ? *(int64_t *)memcpy(&(int64_t){0}, at, 8)
           : width == 4 ? *(int32_t *)memcpy(&(int32_t){0}, at, 4)
           : width == 2 ? *(int16_t *)memcpy(&(int16_t){0}, at, 2)
                        : *(const int8_t *)at;
}

enum { ARROW_VIEW_WIDTH = 16, ARROW_LONGEST_INLINE = 12 };

/* For strings and binaries, the bytes of one offset or view; for other formats 0. */
static inline unsigned arrow_text_width(const char *format)
{
    return !strcmp(format, "u") || !strcmp(format, "z")     ? 4
           : !strcmp(format, "U") || !strcmp(format, "Z")   ? 8
           : !strcmp(format, "vu") || !strcmp(format, "vz") ? ARROW_VIEW_WIDTH
                                                            : 0;
}

static inline const char *arrow_text(const arrow_array *a, unsigned width, int64_t place,
                                     size_t *size)
{
    if (width != ARROW_VIEW_WIDTH) {
        int64_t start = arrow_integer(a->buffers[1], width, place);
        *size = (size_t)(arrow_integer(a->buffers[1], width, place + 1) - start);
        return *size ? (const char *)a->buffers[2] + start : "";
    }
    /* A view is the size, then a short text itself, or else a prefix, a buffer and an offset. */
    const char *view = (const char *)a->buffers[1] + place * ARROW_VIEW_WIDTH;
    *size = (size_t)arrow_integer(view, 4, 0);
    return *size <= ARROW_LONGEST_INLINE ? view + 4
                                         : (const char *)a->buffers[2 + arrow_integer(view, 4, 2)] +
                                               arrow_integer(view, 4, 3);
}
