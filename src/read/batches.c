#include "read/batches.h"

#include "read/diagnose/office_files.h"
#include "read/formats/text_source.h"

enum { FILES_A_BATCH = 64 };

void batcher_close_file(batcher *b)
{
    stream_close(b->member.stream);
    b->member = (member){0};
    b->source = NULL;
    array_release(&b->cursor.carried);
    b->cursor = (cursor){0};
    if (!b->walk.archive_stream)
        b->walk.file = NULL;
}

void batcher_progress(const batcher *b, uint64_t *done, uint64_t *total)
{
    const walk *w = &b->walk;
    if (b->cursor.total && !w->layout) {
        *done = b->cursor.done;
        *total = b->cursor.total;
        return;
    }
    *done = w->file ? w->file->position : w->layout ? w->listed : b->next_stored;
    *total = w->file     ? w->file->size
             : w->layout ? strings_count(&w->listing)
                         : b->input->data->documents.count;
}

static bool record_format(task *t, batcher *b, const format *f)
{
    if (!check_column_options(t, b->member.name.data, f, &b->input->settings, b->labels))
        return false;
    b->seen.has_vectors |= (f->traits & FORMAT_HAS_VECTORS) != 0;
    b->seen.has_text |= !(f->traits & (FORMAT_HAS_VECTORS | FORMAT_HAS_COUNTS));
    for (size_t i = 0; i < b->seen.formats.count; i++)
        if (b->seen.formats.items[i] == f)
            return true;
    return array_push(t, &b->seen.formats, f);
}

/* Decides whether an open source has labels, and makes it the current one. */
static void settle_source(batcher *b, source *s)
{
    bool has_labels = !(s->format->traits & FORMAT_HAS_COLUMNS) || s->columns.label != NO_ID;
    if (s->format->traits & FORMAT_LABELS_BY_NAME) {
        has_labels = !s->is_alone || settle_labels(b->labels, b->forced) == LABELS_NEEDED;
        if (has_labels)
            s->file_label = without_compression_suffix(base_name(slice_of(s->name)));
    }
    s->labels = settle_labels(b->labels, has_labels);
    for (const source_note *n = s->notes.items; n && n < s->notes.items + s->notes.count; n++)
        for (uint64_t i = 0; i < n->count; i++)
            note_file(&b->walk.notes, n->kind, n->place);
    b->unopened = NULL;
    if (s->columns.count && !b->seen.first_with_columns)
        b->seen.first_with_columns = s;
    if (s->columns.count && !s->columns.is_suggest_sheet && !b->seen.own_columns)
        b->seen.own_columns = &s->columns;
    b->source = s;
}

static bool open_source(task *t, batcher *b, batch *scratch)
{
    const read_settings *settings = &b->input->settings;
    const char *name = b->member.stream->name;
    slice head;
    source *s;
    if (!stream_peek(t, b->member.stream, &head) || !NEW(t, s, 1))
        return false;
    const format *f = format_from_magic(head);
    f = f ? f : b->forced ? b->forced : format_from_name(slice_of(name));
    if (!f && has_workbook_extension(name)) /* it says what the file is instead */
        f = &xlsx_format;
    *s = (source){name, f, settings, walk_has_one_file(&b->walk), .labels = b->labels};
    s->columns = (column_plan){.settings = settings, .labels = b->labels};
    bool seeks = f && f->traits & FORMAT_SEEKS;
    b->record.count = 0;
    if (!(seeks ? stream_make_seekable(t, &b->member.stream) : buffer_append(t, &b->record, head)))
        return false;
    b->unopened = s;
    b->origin = b->cursor.stream = b->member.stream;
    b->origin->record = seeks || b->seen.formats.count ? NULL : &b->record;
    bool ok = (f ? f->open : open_text)(t, s, &b->cursor, scratch);
    b->member.stream = b->cursor.stream;
    if (ok)
        b->origin->record = NULL;
    if (!ok || !record_format(t, b, s->format))
        return false;
    settle_source(b, s);
    if (!(s->format->traits & FORMAT_HAS_COUNTS))
        return true;
    count_file file = {name, b->cursor.carried};
    b->cursor.carried = (buffer){0};
    return array_push(t, &b->seen.count_files, file);
}

static bool open_frame(task *t, batcher *b, batch *scratch)
{
    const read_settings *settings = &b->input->settings;
    source *s;
    if (!NEW(t, s, 1))
        return false;
    *s = (source){FRAME_NAME,
                  &arrow_format,
                  settings,
                  .labels = b->labels,
                  .columns = {.settings = settings, .labels = b->labels},
                  .details = &b->input->data->frames.items[b->next_frame++]};
    b->unopened = s;
    b->origin = NULL;
    if (!s->format->open(t, s, &b->cursor, scratch) || !record_format(t, b, s->format))
        return false;
    settle_source(b, s);
    return true;
}

static bool next_rows(task *t, batcher *b, batch *out)
{
    const source *s = b->source;
    const source *first = b->seen.first_with_columns;
    if (s->format->next && !s->format->next(t, s, &b->cursor, out))
        return false;
    out->source = out->parse ? s : NULL;
    out->kept_names = first && first->columns.keep.count ? &first->columns.kept_names : NULL;
    if (!out->parse)
        batcher_close_file(b);
    return true;
}

static bool next_files(task *t, batcher *b, batch *out)
{
    out->parse = parse_files;
    out->bytes.count = out->files.count = 0;
    strings_clear(&out->names);
    strings_clear(&out->labels);
    if (!record_format(t, b, &folders_format))
        return false;
    for (member *m = &b->member; m->role == MEMBER_DOCUMENT;) {
        if ((m->stream &&
             !stream_fill(t, m->stream, &out->bytes, out->bytes.count + LARGEST_DOCUMENT + 1)) ||
            !array_push(t, &out->files, (batch_file){out->bytes.count, !m->stream}) ||
            !strings_add(t, &out->names, m->name) || !strings_add(t, &out->labels, m->label))
            return false;
        batcher_close_file(b);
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
    for (size_t size = 0; size < BATCH_SIZE && b->next_stored < b->input->data->documents.count;) {
        const stored_document *d = &b->input->data->documents.items[b->next_stored++];
        size += d->fields->size + 16;
        *(d->is_vector ? &b->seen.has_vectors : &b->seen.has_text) = true;
    }
    out->count = b->next_stored - first;
    if (out->count) {
        out->parse = parse_stored;
        out->stored = &b->input->data->documents.items[first];
    }
}

bool batcher_next(task *t, batcher *b, batch *out)
{
    out->parse = NULL;
    out->source = NULL;
    out->sequence = b->sequence++;
    while (!out->parse) {
        if (b->member.role == MEMBER_PASSED_OVER && !walk_next(t, &b->walk, &b->member))
            return false;
        if (b->member.role == MEMBER_PASSED_OVER && !b->source) {
            if (b->next_frame == b->input->data->frames.count) {
                next_stored(b, out);
                return true;
            }
            if (!open_frame(t, b, out))
                return false;
        }
        if (!(b->member.role == MEMBER_DOCUMENT ? next_files(t, b, out)
              : b->source                       ? next_rows(t, b, out)
                                                : open_source(t, b, out)))
            return false;
    }
    return true;
}
