/* The source of rows for all formats that are text. It decodes the file and cuts it into batches of
 * whole records. Where a batch ends depends on the input alone, except in a live stream, where it
 * also ends with what has arrived. */
#pragma once

#include "read/parser.h"
#include "read/source/text_file.h"

/* Allows 1 MiB for the fields of a record besides its document. */
#define LARGEST_RECORD (LARGEST_DOCUMENT + (1 << 20))

typedef struct text_syntax {
    /* For a format with columns: examines the file's first lines, and takes its header off them. */
    bool (*begin)(task *t, source *s, slice *head);

    /* The size of the complete records at the start of `text`; NULL if records are lines. This is
     * all that one thread does alone, so it must be much quicker than parsing. */
    size_t (*whole_records_size)(const source *s, slice text);

    /* A format has one of these two, which run on any thread. */
    bool (*parse)(parser *p, slice records);
    bool (*parse_line)(parser *p, slice line);
} text_syntax;

/* Every text format's `open` and `next`. open_text guesses the format if the source has none. */
bool open_text(task *t, source *s, cursor *at, batch *scratch);
bool next_text(task *t, const source *s, cursor *at, batch *out);

/* The halves of open_text, for a format that first looks at the bytes. start_text decodes and skips
 * lines; what it read beyond them is left carried in the cursor. */
bool start_text(task *t, source *s, cursor *at, batch *scratch);
bool begin_text(task *t, source *s, cursor *at, batch *scratch);

/* Appends a batch's worth, up to LARGEST_RECORD; or in a live stream, what arrives next. */
bool read_more(task *t, cursor *at, buffer *bytes);

/* Gives a live stream half a second to add to the carried bytes. */
bool await_more(task *t, cursor *at);

bool refuse_long_record(task *t, const cursor *at);

#define TEXT_FORMAT(name, extensions, traits, ...)                                              \
    {                                                                                           \
        name, extensions, traits, open_text, next_text, &(const text_syntax){__VA_ARGS__}, NULL \
    }
