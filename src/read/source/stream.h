/* Sources of bytes. A decompressor or decoder is a stream that wraps another. One thread at a time
 * may use a stream. A "live" one is a pipe or terminal whose bytes are handed on as they arrive. */
#pragma once

#include "read/source/path.h"

#include <stdatomic.h>

enum { PEEK_SIZE = 512, RECORD_SIZE = 2 << 20, POLL_MILLISECONDS = 100 };

typedef struct stream stream;

/* Each kind of stream has a struct of its own that starts with this one. */
struct stream {
    bool (*read)(task *t, stream *s, char *out, size_t capacity, size_t *got);

    /* NULL unless the stream is live. Tells whether a read would return within the time. */
    bool (*await)(task *t, stream *s, int milliseconds, bool *is_ready);

    void (*close)(stream *s);
    stream *inner;
    const char *name;
    int descriptor;          /* of a regular file that is read directly, else -1 */
    uint64_t position, size; /* the size is 0 if unknown */
    bool ended;
    slice unread; /* bytes that are handed out before `read` is called again */
    char peeked[PEEK_SIZE];
    buffer *record; /* if set, the first RECORD_SIZE bytes that are read are appended to it */
};

/* Allocates `size` bytes for a stream of a new kind. It takes over `inner`, which may be NULL. */
void *stream_new(task *t, size_t size, stream *inner, const char *name);

/* These return NULL on failure. The path or name must outlive the stream, as must `bytes`. */
stream *stream_open_file(task *t, const char *path);
stream *stream_open_bytes(task *t, slice bytes, const char *name);

/* If `stopped` is given, a pipe or terminal makes a live stream, whose waits fail once that flag is
 * set or the caller cancels. Decoding keeps a stream live; decompressing does not. */
stream *stream_open_live(task *t, const char *path, const atomic_bool *stopped);

/* Also closes the streams that `s` wraps. Accepts NULL. */
void stream_close(stream *s);

/* `got` is 0 only at the end. */
bool stream_read(task *t, stream *s, char *out, size_t capacity, size_t *got);

/* Shows at least the first PEEK_SIZE bytes, or all if there are fewer; call it before any read. A
 * live stream may stop short once a line has ended. */
bool stream_peek(task *t, stream *s, slice *head);

/* Appends until the buffer has `size` bytes or the stream has ended. */
bool stream_fill(task *t, stream *s, buffer *out, size_t size);

/* Like stream_fill, but takes only what arrives within the time. */
bool stream_fill_within(task *t, stream *s, buffer *out, size_t size, int milliseconds);

/* Always ready unless the stream is live. */
bool stream_await(task *t, stream *s, int milliseconds, bool *is_ready);

/* Gives a stream that nothing has been read from a descriptor and a size: unless it is a plain
 * file, *s is replaced with a copy in a temporary file. The caller closes *s, even after a failure.
 */
bool stream_make_seekable(task *t, stream **s);

/* A second stream on the descriptor of `s`, from its start. It must be closed first. */
stream *stream_open_again(task *t, const stream *s);

/* Reads exactly these bytes of a stream that has a descriptor. */
bool stream_read_at(task *t, const stream *s, uint64_t offset, char *out, size_t size);

bool is_compressed(slice head);

/* This and stream_decode may replace *s with a stream that wraps it. The caller closes *s, even
 * after a failure. */
bool stream_decompress(task *t, stream **s);

/* Converts to UTF-8 without a byte-order mark. `encoding` is NULL for UTF-8. What is not valid in
 * the encoding becomes a byte that is not valid in UTF-8. */
bool stream_decode(task *t, stream **s, const char *encoding);

/* The encoding that the first bytes suggest, if they are UTF-16 and not UTF-8; else NULL. */
const char *wide_encoding(slice head);
bool check_encoding(task *t, const char *encoding);

/* Whether stream_decode would change or refuse UTF-8 input that starts with `head`. */
bool needs_decoding(slice head);
