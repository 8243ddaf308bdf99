#include "read/batches.h"

#include "read/document.h"
#include "read/text_file.h"

#include <inttypes.h>

/* A batch and the tokenizer's tables share the second cache. */
enum { BATCH_SIZE = 128 << 10, FILES_A_BATCH = 64 };

/* How long more lines may take to mend a live file whose first ones make no sense alone. */
enum { GRACE_MILLISECONDS = 500 };

/* A record is its document and a little more. */
#define LARGEST_RECORD (LARGEST_DOCUMENT + (1 << 20))

void batcher_begin(batcher *b, const termsift_data *data, const format *forced, label_use labels,
                   layout *layouts, const watch *pipes)
{
    *b = (batcher){.data = data, .forced = forced, .labels = labels, .kernels = choose_kernels()};
    walk_begin(&b->walk, &data->paths, layouts, pipes);
}

static void drop_member(batcher *b)
{
    stream_close(b->member.stream);
    b->member = (member){0};
    b->source = NULL;
    if (!b->walk.archive_stream)
        b->walk.file = NULL;
}

void batcher_end(batcher *b)
{
    drop_member(b);
    array_release(&b->carried);
}

void batch_release(batch *b)
{
    array_release(&b->bytes);
}

void batcher_progress(const batcher *b, uint64_t *done, uint64_t *total)
{
    const walk *w = &b->walk;
    *done = w->file ? w->file->position : w->layout ? w->listed : b->next_stored;
    *total = w->file     ? w->file->size
             : w->layout ? strings_count(&w->listing)
                         : b->data->documents.count;
}

static const char *column_option(const termsift_options *o, label_use labels)
{
    return o->where.count                         ? "where"
           : o->text                              ? "text"
           : o->label && labels != LABELS_IGNORED ? "label"
           : o->id                                ? "id"
           : o->keep                              ? "keep"
                                                  : NULL;
}

static bool saw_format(task *t, batcher *b, const format *f)
{
    const termsift_options *o = t->job->options;
    const char *needs_columns = column_option(o, b->labels);
    if (!f->begin && needs_columns && (f != &counts_format || o->where.count))
        return fail_usage(t, "%s is read as %s, which has no columns for --%s",
                          shown_path(b->member.name.data).text, f->name, needs_columns);
    b->seen.has_vectors |= f == &svmlight_format;
    b->seen.has_text |= f != &svmlight_format && f != &counts_format;
    for (size_t i = 0; i < b->seen.formats.count; i++)
        if (b->seen.formats.items[i] == f)
            return true;
    return array_push(t, &b->seen.formats, f);
}

static size_t whole_size(const source *s, slice text)
{
    return s && s->format->whole_records_size ? s->format->whole_records_size(s, text)
                                              : whole_lines_size(text);
}

/* Most likely a quote never closes. Given its line alone, the parser says so. */
static bool cut_overlong(task *t, const batcher *b, slice text, size_t *size)
{
    slice rest = text;
    slice line;
    next_line(&rest, &line);
    *size = text.size - rest.size;
    return rest.size ||
           fail_data(t, "%s, line %" PRIu64 ": this is longer than the limit of 256 MiB a document",
                     shown_path(b->member.stream->name).text, b->line);
}

static bool fill_batch(task *t, batcher *b, const source *s, buffer *bytes, size_t *size)
{
    for (size_t wanted = bytes->count + BATCH_SIZE;; wanted *= 2) {
        if (!stream_fill(t, b->member.stream, bytes, MIN(wanted, LARGEST_RECORD)))
            return false;
        bool is_last = bytes->count < MIN(wanted, LARGEST_RECORD);
        *size = is_last ? bytes->count : whole_size(s, buffer_slice(bytes));
        if (*size || is_last)
            return true;
        if (bytes->count >= LARGEST_RECORD)
            return cut_overlong(t, b, buffer_slice(bytes), size);
    }
}

/* Appends at least `least` bytes of a live stream, and what else arrives within the time. */
static bool take_arrivals(task *t, batcher *b, buffer *bytes, size_t least, int milliseconds)
{
    stream *in = b->member.stream;
    size_t start = bytes->count;
    size_t most = MIN(start + MAX(start, BATCH_SIZE), LARGEST_RECORD);
    if (!stream_fill(t, in, bytes, start + least) ||
        !stream_fill_within(t, in, bytes, most, milliseconds))
        return false;
    if (b->added_line_feed && bytes->count > start) {
        b->added_line_feed = false;
        if (bytes->items[start] == '\n')
            memmove(bytes->items + start, bytes->items + start + 1, --bytes->count - start);
    }
    return true;
}

/* A record that ends in CR does not wait to see if LF follows. It gets one, in place of that. */
static bool arrived_size(task *t, batcher *b, const source *s, buffer *bytes, size_t *size)
{
    if (slice_ends(buffer_slice(bytes), "\r")) {
        if (!array_push(t, bytes, '\n'))
            return false;
        b->added_line_feed = whole_size(s, buffer_slice(bytes)) == bytes->count;
        bytes->count -= !b->added_line_feed;
    }
    *size = whole_size(s, buffer_slice(bytes));
    return true;
}

static bool fill_live_batch(task *t, batcher *b, const source *s, buffer *bytes, size_t *size)
{
    for (size_t least = 0;; least = 1) {
        /* A huge record is searched for its end only as often as that takes little of the time. */
        if (!take_arrivals(t, b, bytes, least, least ? (int)(bytes->count >> 18) : 0))
            return false;
        if (b->member.stream->ended) {
            *size = bytes->count;
            return true;
        }
        if (!arrived_size(t, b, s, bytes, size))
            return false;
        if (*size)
            return true;
        if (bytes->count >= LARGEST_RECORD)
            return cut_overlong(t, b, buffer_slice(bytes), size);
    }
}

/* Fills the batch's bytes with at least one whole record, or with all that is left. */
static bool read_records(task *t, batcher *b, batch *out, const source *s)
{
    size_t size;
    out->bytes.count = 0;
    if (!buffer_append(t, &out->bytes, buffer_slice(&b->carried)) ||
        !(b->member.stream->await ? fill_live_batch : fill_batch)(t, b, s, &out->bytes, &size))
        return false;
    out->records = (slice){out->bytes.items, size};
    b->carried.count = 0;
    return buffer_append(t, &b->carried, slice_from(buffer_slice(&out->bytes), size));
}

/* Puts the end of the batch's records back, from `rest` on. */
static bool give_back(task *t, batcher *b, batch *out, const char *rest)
{
    b->line += b->kernels->count_line_ends(out->records.data, (size_t)(rest - out->records.data));
    b->carried.count = 0;
    return buffer_append(t, &b->carried, slice_between(rest, out->bytes.items + out->bytes.count));
}

/* The file's first whole lines, after --skip-lines and any blank ones that are no documents. */
static bool read_head(task *t, batcher *b, batch *out, bool keeps_blanks, slice *head)
{
    b->line = 1;
    b->carried.count = 0;
    b->added_line_feed = false;
    for (uint64_t to_skip = t->job->options->skip_lines;;) {
        if (!read_records(t, b, out, NULL))
            return false;
        *head = out->records;
        for (slice line; to_skip && next_line(head, &line);)
            to_skip--;
        bool counts = keeps_blanks || slice_trim(*head).size;
        if (!out->records.size || (head->data == out->records.data && counts))
            return true;
        if (!give_back(t, b, out, counts ? head->data : slice_end(*head)))
            return false;
    }
}

static bool take_count_file(task *t, batcher *b)
{
    count_file file = {.name = b->member.stream->name};
    if (!saw_format(t, b, &counts_format) ||
        !stream_fill(t, b->member.stream, &file.bytes, SIZE_MAX) ||
        !array_push(t, &b->seen.count_files, file))
        return false;
    drop_member(b);
    return true;
}

/* A live file begins with the lines that have arrived, and again if they prove too few. */
static bool begin_source(task *t, batcher *b, batch *scratch, source *s, slice *head)
{
    const source fresh = *s;
    const format *f = s->format;
    for (bool had_grace = false;; *s = fresh, *head = scratch->records) {
        bool ok = f->begin(t, s, head);
        if (!s->is_live || b->member.stream->ended || scratch->bytes.count >= BATCH_SIZE ||
            (!ok && t->error.status != TERMSIFT_ERROR_DATA))
            return ok;
        bool lacks_row = (ok && !s->columns.count) || !whole_size(s, scratch->records);
        if (!lacks_row && (ok || had_grace))
            return ok;
        had_grace |= !lacks_row;
        t->error.status = TERMSIFT_OK;
        if (!give_back(t, b, scratch, scratch->records.data) ||
            !take_arrivals(t, b, &b->carried, lacks_row, lacks_row ? 0 : GRACE_MILLISECONDS) ||
            !read_records(t, b, scratch, NULL))
            return false;
    }
}

static void note_source(batcher *b, note_kind kind, const char *before, const char *detail)
{
    note *n = &b->walk.notes.of[kind];
    if (!n->count++)
        snprintf(n->first_place.text, sizeof n->first_place.text, "%.180s, %s%.80s",
                 shown_path(b->member.stream->name).text, before, detail);
}

/* For a file whose name says nothing. */
static bool choose_format(task *t, batcher *b, slice head, const format **f)
{
    const termsift_options *o = t->job->options;
    bool is_alone = walk_has_one_file(&b->walk);
    bool needs_labels = settle_labels(b->labels, !is_alone) == LABELS_NEEDED;
    if (!format_from_content(t, b->member.stream->name, head, !is_alone || !needs_labels, f))
        return false;
    if (*f != &lines_format || needs_labels)
        return true;
    if (!saw_format(t, b, *f)) {
        if (t->error.status == TERMSIFT_ERROR_USAGE)
            suggest_options(t, "--format %s", likely_format(head)->name);
        return false;
    }
    const format *evident = evident_format(o, head);
    if (evident)
        note_source(b, NOTE_TABLE_AS_LINES, "which needs --format ", evident->name);
    return true;
}

static bool has_labels(const batcher *b, const source *s)
{
    if (s->format != &lines_format)
        return !s->format->begin || s->columns.label != NO_ID;
    return !walk_has_one_file(&b->walk) || settle_labels(b->labels, b->forced) == LABELS_NEEDED;
}

static bool open_source(task *t, batcher *b, batch *scratch)
{
    const char *name = b->member.stream->name;
    const format *f = b->forced ? b->forced : format_from_name(slice_of(name));
    slice head;
    if (!stream_peek(t, b->member.stream, &head))
        return false;
    if (f == &counts_format || slice_starts(head, COUNT_FILE_MAGIC))
        return take_count_file(t, b);
    if (f == &folders_format)
        return fail_data(t, "%s is neither a folder nor an archive", shown_path(name).text);
    bool keeps_blanks =
        (!f || f == &lines_format) && settle_labels(b->labels, true) != LABELS_NEEDED;
    source *s;
    if (!stream_decode(t, &b->member.stream, t->job->options->encoding) || !NEW(t, s, 1) ||
        !read_head(t, b, scratch, keeps_blanks, &head) || (!f && !choose_format(t, b, head, &f)) ||
        !saw_format(t, b, f))
        return false;
    *s = (source){.name = name,
                  .format = f,
                  .first_line = b->line,
                  .is_live = b->member.stream->await != NULL,
                  .columns.labels = b->labels};
    if (f->begin && head.size && !begin_source(t, b, scratch, s, &head))
        return false;
    s->has_labels = has_labels(b, s);
    s->labels = settle_labels(b->labels, s->has_labels);
    if (s->has_doubtful_header)
        note_source(b, NOTE_DOUBTFUL_HEADER, "with the column ",
                    shown(strings_at(&s->columns.names, s->columns.text.items[0])).text);
    if (s->columns.count && !b->seen.first_with_columns)
        b->seen.first_with_columns = s;
    b->source = s;
    return give_back(t, b, scratch, head.data);
}

static bool next_records(task *t, batcher *b, batch *out)
{
    if (!read_records(t, b, out, b->source))
        return false;
    const source *first = b->seen.first_with_columns;
    out->source = b->source;
    out->kept_names = first && first->columns.keep.count ? &first->columns.kept_names : NULL;
    out->first_line = b->line;
    b->line += b->kernels->count_line_ends(out->records.data, out->records.size);
    if (out->records.size)
        out->kind = BATCH_RECORDS;
    else
        drop_member(b);
    return true;
}

static bool next_files(task *t, batcher *b, batch *out)
{
    out->kind = BATCH_FILES;
    out->bytes.count = out->files.count = 0;
    strings_clear(&out->names);
    strings_clear(&out->labels);
    if (!saw_format(t, b, &folders_format))
        return false;
    for (member *m = &b->member; m->role == MEMBER_DOCUMENT;) {
        if ((m->stream &&
             !stream_fill(t, m->stream, &out->bytes, out->bytes.count + LARGEST_DOCUMENT + 1)) ||
            !array_push(t, &out->files, (batch_file){out->bytes.count, !m->stream}) ||
            !strings_add(t, &out->names, m->name) || !strings_add(t, &out->labels, m->label))
            return false;
        drop_member(b);
        if (out->files.count == FILES_A_BATCH || out->bytes.count >= BATCH_SIZE)
            break;
        if (!walk_next(t, &b->walk, m))
            return false;
    }
    return true;
}

static void next_stored(batcher *b, batch *out)
{
    size_t first = b->next_stored;
    for (size_t size = 0; size < BATCH_SIZE && b->next_stored < b->data->documents.count;) {
        const stored_document *d = &b->data->documents.items[b->next_stored++];
        size += d->text.size + 16;
        *(d->is_vector ? &b->seen.has_vectors : &b->seen.has_text) = true;
    }
    out->stored_count = b->next_stored - first;
    if (out->stored_count) {
        out->kind = BATCH_STORED;
        out->stored = &b->data->documents.items[first];
    }
}

bool batcher_next(task *t, batcher *b, batch *out)
{
    out->kind = BATCH_NONE;
    out->sequence = b->sequence++;
    while (out->kind == BATCH_NONE) {
        if (b->member.role == MEMBER_PASSED_OVER && !walk_next(t, &b->walk, &b->member))
            return false;
        if (b->member.role == MEMBER_PASSED_OVER) {
            next_stored(b, out);
            return true;
        }
        if (!(b->member.role == MEMBER_DOCUMENT ? next_files(t, b, out)
              : b->source                       ? next_records(t, b, out)
                                                : open_source(t, b, out)))
            return false;
    }
    return true;
}
