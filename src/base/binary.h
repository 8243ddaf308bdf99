/* Writes and reads termsift's binary files in memory: a magic number, a version, fields and a
 * checksum. binary.c has the layout. */
#pragma once

#include "base/string_list.h"

enum { MAGIC_SIZE = 8 };

typedef struct binary_kind {
    const char *noun;  /* for messages, such as "count file" */
    const char *magic; /* MAGIC_SIZE bytes */
    uint32_t version;  /* the newest, and the one that is written */
} binary_kind;

/* Writers and readers remember a failure, so that it is checked once, after many fields. */
typedef struct binary_writer {
    task *task;
    buffer bytes;
    bool failed;
} binary_writer;

binary_writer binary_begin(task *t, const binary_kind *kind);
void put_bytes(binary_writer *w, slice bytes);
void put_number(binary_writer *w, uint64_t number);
void put_text(binary_writer *w, slice text);
void put_list(binary_writer *w, const string_list *list);
void put_floats(binary_writer *w, const float *values, size_t count);

/* For get_sorted_strings. */
static inline void put_sorted_strings(binary_writer *w, const string_list *sorted)
{
    put_list(w, sorted);
}

/* Appends the checksum. False if this or any earlier write ran out of memory. */
bool binary_finish(binary_writer *w);

typedef struct binary_reader {
    slice rest;
    uint32_t version;
    bool failed;
} binary_reader;

/* Checks the magic number, the checksum and the version. The reader borrows `bytes`. */
bool binary_open(task *t, const binary_kind *kind, const char *path, slice bytes, binary_reader *r);

/* A number outside the range is a failure, and reads as `least`. */
uint64_t get_number(binary_reader *r, uint64_t least, uint64_t most);

/* Reads a list's length, which is safe to allocate: more than the bytes left is a failure. */
size_t get_length(binary_reader *r, uint64_t most);

/* Reads IEEE single precision. An infinity or a NaN is a failure. */
void get_floats(binary_reader *r, float *values, size_t count);

/* Reads a length, and returns that many of the reader's bytes. */
slice get_bytes(binary_reader *r, uint64_t most);

/* The same, but invalid UTF-8 or a NUL is a failure. */
slice get_text(binary_reader *r);

/* False only when out of memory. */
bool get_list(task *t, binary_reader *r, size_t most, string_list *list);

/* The same, but the strings must be non-empty and in rising byte order. */
bool get_sorted_strings(task *t, binary_reader *r, string_list *list);

/* A section is a tag of four letters, its size, and its fields. */
enum { TAG_SIZE = 4 };

/* section_end takes what section_begin returned. */
size_t section_begin(binary_writer *w, const char *tag);
void section_end(binary_writer *w, size_t start);

/* Takes the next section off `r`, and returns its tag, which is empty after a failure. */
slice get_section(binary_reader *r, binary_reader *section);

/* Reports a damaged file if any read failed, or if bytes are left over. */
bool binary_close(task *t, const binary_kind *kind, const char *path, const binary_reader *r);
