#include "read/formats/text_source.h"

#include "read/diagnose/format_guess.h"

#include <inttypes.h>

/* How long to wait for more lines when the first lines of a live stream cannot be understood. */
enum { GRACE_MILLISECONDS = 500 };

static size_t whole_size(const source *s, slice text)
{
    return s && s->format->syntax->whole_records_size
               ? s->format->syntax->whole_records_size(s, text)
               : whole_lines_size(text);
}

/* Appends at least `least` bytes of a live stream, and what else arrives within the time. */
static bool take_arrivals(task *t, cursor *at, buffer *bytes, size_t least, int milliseconds)
{
    stream *in = at->stream;
    size_t start = bytes->count;
    size_t most = MIN(start + MAX(start, BATCH_SIZE), LARGEST_RECORD);
    if (!stream_fill(t, in, bytes, start + least) ||
        !stream_fill_within(t, in, bytes, most, milliseconds))
        return false;
    if (at->added_line_feed && bytes->count > start) {
        at->added_line_feed = false;
        if (bytes->items[start] == '\n')
            memmove(bytes->items + start, bytes->items + start + 1, --bytes->count - start);
    }
    return true;
}

bool read_more(task *t, cursor *at, buffer *bytes)
{
    size_t wanted = MIN(bytes->count + BATCH_SIZE, LARGEST_RECORD);
    return at->stream->await ? take_arrivals(t, at, bytes, 1, 0)
                             : stream_fill(t, at->stream, bytes, wanted);
}

bool await_more(task *t, cursor *at)
{
    return take_arrivals(t, at, &at->carried, 0, GRACE_MILLISECONDS);
}

bool refuse_long_record(task *t, const cursor *at)
{
    return fail_data(t, "%s, line %" PRIu64 ": this is longer than the limit of 256 MiB a document",
                     shown_path(at->stream->name).text, at->position);
}

/* In a live stream, a record that ends in CR must not wait to see whether LF follows. So it is
 * given an LF now, and take_arrivals drops the real one. */
static bool complete_final_cr(task *t, cursor *at, const source *s, buffer *bytes)
{
    if (!slice_ends(buffer_slice(bytes), "\r"))
        return true;
    if (!array_push(t, bytes, '\n'))
        return false;
    at->added_line_feed = whole_size(s, buffer_slice(bytes)) == bytes->count;
    bytes->count -= !at->added_line_feed;
    return true;
}

/* Reads until `bytes` starts with one or more whole records, and gives their size. */
static bool fill_batch(task *t, cursor *at, const source *s, buffer *bytes, size_t *size)
{
    bool is_live = at->stream->await;
    size_t wanted = MIN(bytes->count + BATCH_SIZE, LARGEST_RECORD);
    for (size_t least = 0;; least = 1, wanted = MIN(2 * wanted, LARGEST_RECORD)) {
        /* The wait grows with a live record, so that searching it for its end stays cheap. */
        int milliseconds = least ? (int)(bytes->count >> 18) : 0;
        if (!(is_live ? take_arrivals(t, at, bytes, least, milliseconds)
                      : stream_fill(t, at->stream, bytes, wanted)))
            return false;
        bool is_last = is_live ? at->stream->ended : bytes->count < wanted;
        if (is_live && !is_last && !complete_final_cr(t, at, s, bytes))
            return false;
        *size = is_last ? bytes->count : whole_size(s, buffer_slice(bytes));
        if (*size || is_last)
            return true;
        if (bytes->count >= LARGEST_RECORD)
            break;
    }
    /* Most likely a quote never closes. The parser reports that if it gets only the first line. */
    slice rest = buffer_slice(bytes);
    next_line(&rest, &(slice){0});
    *size = bytes->count - rest.size;
    return rest.size || refuse_long_record(t, at);
}

/* Fills the batch's bytes with at least one whole record, or with all that is left. */
static bool read_records(task *t, cursor *at, batch *out, const source *s)
{
    size_t size;
    out->bytes.count = 0;
    if (!buffer_append(t, &out->bytes, buffer_slice(&at->carried)) ||
        !fill_batch(t, at, s, &out->bytes, &size))
        return false;
    out->records = (slice){out->bytes.items, size};
    at->carried.count = 0;
    return buffer_append(t, &at->carried, slice_from(buffer_slice(&out->bytes), size));
}

/* Returns the batch's bytes from `rest` on to the cursor, for the next batch. */
static bool give_back(task *t, cursor *at, batch *out, const char *rest)
{
    at->position +=
        t->job->kernels->count_line_ends(out->records.data, (size_t)(rest - out->records.data));
    at->carried.count = 0;
    return buffer_append(t, &at->carried, slice_between(rest, out->bytes.items + out->bytes.count));
}

bool start_text(task *t, source *s, cursor *at, batch *scratch)
{
    if (!stream_decode(t, &at->stream, s->settings->encoding))
        return false;
    s->is_live = at->stream->await != NULL;
    at->position = 1;
    for (uint64_t to_skip = s->settings->skip_lines; to_skip;) {
        if (!read_records(t, at, scratch, NULL))
            return false;
        slice rest = scratch->records;
        if (!rest.size)
            break;
        for (slice line; to_skip && next_line(&rest, &line);)
            to_skip--;
        if (!give_back(t, at, scratch, rest.data))
            return false;
    }
    return true;
}

/* The next whole lines, after any batches of blank ones that are no documents. */
static bool read_head(task *t, cursor *at, batch *out, bool keeps_blanks, slice *head)
{
    for (;;) {
        if (!read_records(t, at, out, NULL))
            return false;
        *head = out->records;
        if (!head->size || keeps_blanks || slice_trim(*head).size)
            return true;
        if (!give_back(t, at, out, slice_end(*head)))
            return false;
    }
}

/* Calls the format's `begin`. For a live stream, tries again with more lines if those that have
 * arrived prove too few. */
static bool begin_source(task *t, cursor *at, batch *scratch, source *s, slice *head)
{
    const source fresh = *s;
    for (bool had_grace = false;; *s = fresh, *head = scratch->records) {
        task attempt = *t;
        bool ok = s->format->syntax->begin(&attempt, s, head);
        bool may_wait = s->is_live && !at->stream->ended && scratch->bytes.count < BATCH_SIZE &&
                        (ok || attempt.error.status == TERMSIFT_ERROR_DATA);
        bool lacks_row =
            may_wait && ((ok && !s->columns.count) || !whole_size(s, scratch->records));
        if (!may_wait || (!lacks_row && (ok || had_grace))) {
            t->error = attempt.error;
            return ok;
        }
        had_grace |= !lacks_row;
        if (!give_back(t, at, scratch, scratch->records.data) ||
            !(lacks_row ? take_arrivals(t, at, &at->carried, 1, 0) : await_more(t, at)) ||
            !read_records(t, at, scratch, NULL))
            return false;
    }
}

bool begin_text(task *t, source *s, cursor *at, batch *scratch)
{
    bool keeps_blanks = (!s->format || s->format->traits & FORMAT_LABELS_BY_NAME) &&
                        settle_labels(s->labels, true) != LABELS_NEEDED;
    slice head;
    if (!read_head(t, at, scratch, keeps_blanks, &head) ||
        (!s->format && !guess_format(t, s, head)))
        return false;
    s->first_line = at->position;
    return (!s->format->syntax->begin || !head.size || begin_source(t, at, scratch, s, &head)) &&
           give_back(t, at, scratch, head.data);
}

bool open_text(task *t, source *s, cursor *at, batch *scratch)
{
    return start_text(t, s, at, scratch) && begin_text(t, s, at, scratch);
}

static bool parse_text(parser *p, const batch *b)
{
    p->counted_to = b->records.data;
    p->end = slice_end(b->records);
    const text_syntax *syntax = b->source->format->syntax;
    if (syntax->parse)
        return syntax->parse(p, b->records);
    for (slice rest = b->records, line; next_line(&rest, &line);)
        if (!syntax->parse_line(p, line))
            return false;
    return true;
}

bool next_text(task *t, const source *s, cursor *at, batch *out)
{
    if (!read_records(t, at, out, s))
        return false;
    out->parse = out->records.size ? parse_text : NULL;
    out->first = at->position;
    at->position += t->job->kernels->count_line_ends(out->records.data, out->records.size);
    return true;
}
