/* The format `folders`: each file is a document, labelled by its folder. */
#include "read/diagnose/foreign_files.h"
#include "read/parser.h"
#include "read/source/text_file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* Avoids a stream: system calls are most of the cost of a small file, and a stream makes more. */
static bool read_from_disk(task *t, const char *path, buffer *out)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return fail_system(t, "read", path);
    bool ok = true;
    out->count = 0;
    while (out->count <= LARGEST_DOCUMENT && (ok = array_reserve(t, out, out->count + 65536))) {
        ssize_t got = read(descriptor, out->items + out->count, out->capacity - out->count);
        if (got == 0 || (got < 0 && errno != EINTR)) {
            ok = got == 0 || fail_system(t, "read", path);
            break;
        }
        out->count += (size_t)MAX(got, 0);
    }
    close(descriptor);
    return ok;
}

static bool unpack(parser *p, slice *text)
{
    task *t = p->task;
    if (!p->settings->encoding && !is_compressed(*text) && !needs_decoding(*text) &&
        !has_compression_suffix(slice_of(p->file)))
        return true;
    p->unescaped.count = 0;
    stream *s = stream_open_bytes(t, *text, p->file);
    bool ok = s && stream_decompress(t, &s) && stream_decode(t, &s, p->settings->encoding) &&
              stream_fill(t, s, &p->unescaped, LARGEST_DOCUMENT + 1);
    stream_close(s);
    *text = buffer_slice(&p->unescaped);
    return ok;
}

static bool parse_file(parser *p, slice text, slice name, slice label)
{
    p->counted_to = text.data;
    p->counted_line = 1;
    p->end = slice_end(text);
    const char *kind = binary_document_kind(text);
    if (kind) {
        begin_record(p, text.data);
        return bad_row(p, "this is %s; a document%s must be plain text", kind,
                       p->label_use == LABELS_NEEDED ? " in a class folder" : "");
    }
    slice line;
    for (uint64_t skipped = 0; skipped < p->settings->skip_lines && next_line(&text, &line);)
        skipped++;
    begin_record(p, text.data);
    p->document.attributes.name = name;
    return add_label(p, label) && emit_document(p, &text, 1);
}

bool parse_files(parser *p, const batch *b)
{
    for (size_t i = 0, start = 0; i < b->files.count; start = b->files.items[i++].end) {
        slice name = strings_at(&b->names, i);
        slice text = {buffer_slice(&b->bytes).data + start, b->files.items[i].end - start};
        p->file = name.data;
        if (b->files.items[i].is_on_disk) {
            if (!read_from_disk(p->task, p->file, &p->text))
                return false;
            text = buffer_slice(&p->text);
        }
        if (!unpack(p, &text) || !parse_file(p, text, name, strings_at(&b->labels, i)))
            return false;
    }
    return true;
}
