#include "read/formats/format.h"

#include "read/row_attributes.h"

#include "base/wording.h"

static bool open_folders(task *t, source *s, cursor *at, batch *scratch)
{
    (void)at;
    (void)scratch;
    return fail_data(t, "%s is neither a folder nor an archive", shown_path(s->name).text);
}

static bool open_counts(task *t, source *s, cursor *at, batch *scratch)
{
    (void)s;
    (void)scratch;
    return stream_fill(t, at->stream, &at->carried, SIZE_MAX);
}

const format folders_format = {.name = "folders", .extensions = "", .open = open_folders};
const format counts_format = {"counts", ".counts", FORMAT_HAS_COUNTS, open_counts,
                              .magic = COUNT_FILE_MAGIC};

static const format *const formats[] = {
    &csv_format,     &tsv_format,      &json_format,     &jsonl_format,
    &parquet_format, &xlsx_format,     &fasttext_format, &folders_format,
    &lines_format,   &svmlight_format, &reuters_format,  &counts_format,
};

void batch_finish(batch *b)
{
    if (b->let_go)
        b->let_go(b->held);
    b->let_go = NULL;
    b->held = NULL;
}

bool note_source(task *t, source *s, note_kind kind, uint64_t count, const char *place, ...)
{
    buffer text = {0};
    va_list arguments;
    va_start(arguments, place);
    bool ok = buffer_vprint(t, &text, place, arguments);
    va_end(arguments);
    return ok && array_push(t, &s->notes, (source_note){kind, count, text.items});
}

read_settings *propose(task *t, source *s)
{
    if (!s->proposal && NEW(t, s->proposal, 1))
        *s->proposal = *s->settings;
    return s->proposal;
}

bool format_named(task *t, const char *name, const format **found)
{
    *found = NULL;
    if (!name)
        return true;
    buffer known = {0};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i] == &counts_format)
            continue;
        if (slice_is(slice_of(name), formats[i]->name))
            *found = formats[i];
        if (!buffer_print(t, &known, "%s%s", i ? "|" : "", formats[i]->name))
            return false;
    }
    return *found ||
           fail_usage(t, "--format takes %s, not '%s'", known.items, shown(slice_of(name)).text);
}

const format *format_from_magic(slice head)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i]->magic && slice_starts(head, formats[i]->magic))
            return formats[i];
    return NULL;
}

bool check_column_options(task *t, const char *file, const format *f, const read_settings *o,
                          label_use labels)
{
    /* The other options may be meant for documents that are merged with the counts. */
    const char *option = o->where.count                               ? "where"
                         : o->labels && f->traits & FORMAT_HAS_COUNTS ? "labels"
                         : o->hierarchy.adds_ancestors && f->traits & FORMAT_HAS_COUNTS
                             ? (o->hierarchy.path ? "hierarchy" : "level-separator")
                         : f->traits & FORMAT_HAS_COUNTS || o->is_test_set ? NULL
                         : o->text                                         ? "text"
                         : o->label && labels != LABELS_IGNORED            ? "label"
                         : o->id                                           ? "id"
                         : o->keep                                         ? "keep"
                                                                           : given_attribute(o);
    return !option || f->traits & FORMAT_HAS_COLUMNS ||
           fail_usage(t, "%s is read as %s, which has no columns for --%s", shown_path(file).text,
                      f->name, option);
}

const format *format_from_name(slice file_name)
{
    slice extension = extension_of(file_name);
    for (size_t i = 0; extension.size && i < COUNT_OF(formats); i++)
        if (slice_is_among(extension, formats[i]->extensions))
            return formats[i];
    return NULL;
}
