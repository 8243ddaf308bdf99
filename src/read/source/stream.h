/* A source of bytes. Decompressors and decoders are streams that wrap another one. */
#pragma once

#include "base/bytes.h"

enum { PEEK_SIZE = 512, WATCH_MILLISECONDS = 100 };

/* Asked now and then while a read waits for a pipe. It ends the wait by failing. */
typedef struct watch {
    bool (*may_go_on)(task *t, void *context);
    void *context;
} watch;

typedef struct stream stream;

/* The first member of each kind's own struct. */
struct stream {
    bool (*read)(task *t, stream *s, char *out, size_t room, size_t *got);

    /* Only a live stream has this: whether a read would return within the time. */
    bool (*await)(task *t, stream *s, int milliseconds, bool *is_ready);

    void (*close)(stream *s);
    stream *inner;
    const char *name;
    int descriptor;          /* of a regular file that is read directly, else -1 */
    uint64_t position, size; /* the size is 0 if unknown */
    bool ended;
    size_t peeked_size, peeked_used;
    char peeked[PEEK_SIZE];
};

/* Allocates `size` bytes for a stream of a new kind. It takes over `inner`, which may be NULL. */
void *stream_new(task *t, size_t size, stream *inner, const char *name);

/* "-" is standard input. */
stream *stream_open_file(task *t, const char *path);

/* With a watch, a pipe or terminal makes a live stream. A decoder keeps it so; unpacking does not.
 */
stream *stream_open_watched(task *t, const char *path, const watch *w);

stream *stream_open_bytes(task *t, slice bytes, const char *name);

/* False for standard input and other pipes. */
bool is_rereadable(const char *path);

/* Closes the streams within it too. Accepts NULL. */
void stream_close(stream *s);

/* `got` is 0 only at the end. */
bool stream_read(task *t, stream *s, char *out, size_t room, size_t *got);

/* The first PEEK_SIZE bytes or all, before anything is read. A live stream may stop short
 * once a line has ended. */
bool stream_peek(task *t, stream *s, slice *head);

/* Appends until the buffer has `size` bytes or the stream has ended. */
bool stream_fill(task *t, stream *s, buffer *out, size_t size);

/* Likewise, but only what arrives within the time. */
bool stream_fill_within(task *t, stream *s, buffer *out, size_t size, int milliseconds);

/* Always ready unless the stream is live. */
bool stream_await(task *t, stream *s, int milliseconds, bool *is_ready);

/* The functions below replace *s with a stream that wraps it. It stays the caller's to close. */

bool is_compressed(slice head);
bool has_compression_suffix(slice name);
slice without_compression_suffix(slice name);
bool stream_decompress(task *t, stream **s);

/* To UTF-8 without a byte-order mark. `encoding` is NULL for UTF-8. What is not valid in the
 * encoding becomes a byte that is not valid in UTF-8. */
bool stream_decode(task *t, stream **s, const char *encoding);
bool check_encoding(task *t, const char *encoding);

/* Whether stream_decode would change or refuse UTF-8 input that starts so. */
bool needs_decoding(slice head);
