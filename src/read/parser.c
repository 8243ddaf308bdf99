#include "read/parser.h"

#include "base/unicode.h"

#include <inttypes.h>
#include <stdarg.h>

void begin_record(parser *p, const char *start)
{
    p->record_start = start;
    p->classes.count = 0;
    p->is_labelled = false;
    p->records++;
}

uint64_t record_line(parser *p)
{
    p->counted_line +=
        p->kernels->count_line_ends(p->counted_to, (size_t)(p->record_start - p->counted_to));
    p->counted_to = p->record_start;
    return p->counted_line;
}

/* `lines_in` counts from the record's first line. */
static phrase place_of(parser *p, uint64_t lines_in)
{
    phrase place;
    if (p->file)
        snprintf(place.text, sizeof place.text, "%.290s, line %" PRIu64, shown_path(p->file).text,
                 record_line(p) + lines_in);
    else
        snprintf(place.text, sizeof place.text, "document %" PRIu64, p->counted_line);
    return place;
}

static void note_at(parser *p, note_kind kind, uint64_t count, uint64_t lines_in)
{
    note *n = &p->notes.of[kind];
    if (!n->count) {
        n->first_batch = p->sequence;
        n->first_place = place_of(p, lines_in);
    }
    n->count += count;
}

void note_record(parser *p, note_kind kind, uint64_t count)
{
    note_at(p, kind, count, 0);
}

bool bad_row(parser *p, const char *cause, ...)
{
    if (p->options->bad_rows == BAD_ROWS_SKIP) {
        note_record(p, NOTE_BAD_ROW, 1);
        return true;
    }
    char text[400];
    va_list arguments;
    va_start(arguments, cause);
    vsnprintf(text, sizeof text, cause, arguments);
    va_end(arguments);
    return fail_data(p->task, "%s: %s (--bad-rows skip leaves such rows out)", place_of(p, 0).text,
                     text);
}

static bool add_one_label(parser *p, slice written)
{
    uint32_t id;
    label_problem problem;
    if (!label_find(p->task, p->labels, &p->label_cache, written, &id, &problem))
        return false;
    if (problem == LABEL_INVALID)
        return fail_data(p->task,
                         "%s: the label '%s' is not valid text; if the input is not UTF-8, "
                         "name its encoding, as in --encoding windows-1252",
                         place_of(p, 0).text, shown(written).text);
    if (problem == LABEL_TOO_MANY)
        return fail_data(p->task, "there are more than 100,000 classes, which is the limit; is "
                                  "--label the right column?");
    if (problem == LABEL_EMPTY)
        return true;
    p->is_labelled = true;
    if (!array_extend(p->task, &p->place_of_class, (size_t)id + 1))
        return false;
    uint32_t *place = &p->place_of_class.items[id];
    if (*place < p->classes.count && p->classes.items[*place] == id)
        return true;
    *place = (uint32_t)p->classes.count;
    return array_push(p->task, &p->classes, id);
}

bool add_label(parser *p, slice written)
{
    if (p->label_use == LABELS_IGNORED)
        return true;
    if (!p->options->label_separator)
        return add_one_label(p, written);
    for (slice label; slice_split(&written, p->options->label_separator, &label);)
        if (!add_one_label(p, label))
            return false;
    return true;
}

static void note_faults(parser *p, const document *d, const text_faults *faults)
{
    p->notes.probes += d->is_probe;
    p->notes.probes_with_html += faults->looks_like_html;
    if (faults->overlong_words)
        note_record(p, NOTE_OVERLONG_WORD, faults->overlong_words);
    if (!faults->invalid_bytes)
        return;
    slice rest = slice_between(p->record_start, p->end);
    size_t valid = p->notes.of[NOTE_INVALID_BYTE].count ? 0 : utf8_valid_size(rest);
    note_at(p, NOTE_INVALID_BYTE, faults->invalid_bytes,
            valid < rest.size ? p->kernels->count_line_ends(rest.data, valid) : 0);
}

bool emit_document(parser *p, document d)
{
    if (!p->is_labelled && p->label_use == LABELS_NEEDED) {
        note_record(p, NOTE_NO_LABEL, 1);
        return true;
    }
    if (d.text.size > LARGEST_DOCUMENT)
        return fail_data(p->task, "%s: this is longer than the limit of 256 MiB a document",
                         place_of(p, 0).text);
    d.classes = p->classes.items;
    d.class_count = p->classes.count;
    d.is_labelled = p->is_labelled && p->label_use != LABELS_IGNORED;
    d.label_table = p->labels;
    d.kept_names = p->kept_names;
    d.record = p->records - 1;
    d.is_probe = p->sequence < 8 || p->sequence % 16 == 0;
    text_faults faults = {0};
    if (!p->sink->take(p->task, p->part, &d, &faults))
        return false;
    p->documents++;
    note_faults(p, &d, &faults);
    return true;
}

static bool emit_packed(parser *p, document d)
{
    enum { DIGITS = 10 };
    d.is_vector = d.is_packed = true;
    d.feature_count = d.text.size / sizeof(packed_feature);
    if (!array_reserve(p->task, &p->features, d.feature_count + 1) ||
        !array_reserve(p->task, &p->text, d.feature_count * DIGITS + 1))
        return false;
    for (size_t i = 0; i < d.feature_count; i++) {
        packed_feature f;
        memcpy(&f, d.text.data + i * sizeof f, sizeof f);
        char *end = p->text.items + (i + 1) * DIGITS;
        char *start = end;
        do
            *--start = (char)('0' + f.column % 10);
        while (f.column /= 10);
        p->features.items[i] = (feature){slice_between(start, end), f.value};
    }
    d.features = p->features.items;
    return emit_document(p, d);
}

static bool parse_stored(parser *p, const stored_document *stored)
{
    p->file = stored->file;
    p->counted_line = stored->line;
    p->counted_to = p->end = stored->text.data;
    begin_record(p, stored->text.data);
    p->label_use = settle_labels(p->sink->labels, !stored->is_unlabelled);
    p->kept_names = stored->kept_names;
    p->is_labelled = !stored->labels.size && !stored->is_unlabelled;
    for (slice rest = stored->labels, label; slice_split(&rest, '\0', &label);)
        if (!add_label(p, label))
            return false;
    document d = {.text = stored->text, .name = stored->name, .kept = stored->kept};
    return stored->is_packed   ? emit_packed(p, d)
           : stored->is_vector ? emit_vector(p, d)
                               : emit_document(p, d);
}

bool parse_batch(parser *p, const batch *b)
{
    p->sequence = b->sequence;
    p->records = 0;
    p->kept_names = b->kept_names;
    p->label_use =
        b->kind == BATCH_RECORDS ? b->source->labels : settle_labels(p->sink->labels, true);
    if (b->kind == BATCH_FILES)
        return parse_files(p, b);
    if (b->kind == BATCH_STORED) {
        for (size_t i = 0; i < b->stored_count; i++)
            if (!parse_stored(p, &b->stored[i]))
                return false;
        return true;
    }
    p->source = b->source;
    p->file = b->source->name;
    p->counted_to = b->records.data;
    p->counted_line = b->first_line;
    p->end = slice_end(b->records);
    return b->source->format->parse(p, b->records);
}
