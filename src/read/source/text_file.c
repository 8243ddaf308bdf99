#include "read/source/text_file.h"

#include "base/unicode.h"
#include "base/wording.h"
#include "read/source/stream.h"
#include "simd/kernels.h"

bool next_line(slice *rest, slice *line)
{
    if (!rest->size)
        return false;
    /* Search in steps, or a file with only CRs would be searched to its end for every line. */
    const char *end = NULL;
    for (size_t at = 0; at < rest->size && !end; at += 1024) {
        const char *from = rest->data + at;
        size_t size = MIN(rest->size - at, 1024);
        const char *feed = memchr(from, '\n', size);
        end = memchr(from, '\r', feed ? (size_t)(feed - from) : size);
        end = end ? end : feed;
    }
    *line = end ? slice_between(rest->data, end) : *rest;
    *rest = slice_from(*rest, line->size);
    *rest = slice_from(*rest, slice_starts(*rest, "\r\n") ? 2 : end != NULL);
    return true;
}

size_t whole_lines_size(slice text)
{
    size_t size = text.size - slice_ends(text, "\r");
    while (size && text.data[size - 1] != '\n' && text.data[size - 1] != '\r')
        size--;
    return size;
}

bool read_text_file(task *t, const char *path, slice *text)
{
    buffer bytes = {0};
    stream *s = stream_open_file(t, path);
    bool ok = s && stream_decompress(t, &s) && stream_decode(t, &s, NULL) &&
              stream_fill(t, s, &bytes, SIZE_MAX);
    stream_close(s);
    if (!ok && t->error.suggestion[0]) /* --encoding is for the documents only */
        return fail_data(t, "%s, line 1: this is not UTF-8; save the file as that",
                         shown_path(path).text);
    *text = buffer_slice(&bytes);
    size_t valid = utf8_valid_size(*text);
    return ok && (valid == text->size ||
                  fail_data(t, "%s, line %zu: this is not UTF-8; save the file as that",
                            shown_path(path).text,
                            1 + scalar_kernels.count_line_ends(text->data, valid)));
}
