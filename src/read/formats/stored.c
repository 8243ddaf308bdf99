/* Documents in memory: those of the caller, and those that --sample has drawn. */
#include "read/parser.h"

static bool emit_packed(parser *p, slice packed)
{
    document *d = &p->document;
    enum { DIGITS = 10 };
    d->is_vector = true;
    d->feature_count = packed.size / sizeof(packed_feature);
    if (!array_reserve(p->task, &p->features, d->feature_count + 1) ||
        !array_reserve(p->task, &p->text, d->feature_count * DIGITS + 1))
        return false;
    for (size_t i = 0; i < d->feature_count; i++) {
        packed_feature f;
        memcpy(&f, packed.data + i * sizeof f, sizeof f);
        char *end = p->text.items + (i + 1) * DIGITS;
        char *start = end;
        do
            *--start = (char)('0' + f.column % 10);
        while (f.column /= 10);
        p->features.items[i] = (feature){slice_between(start, end), f.value};
    }
    d->features = p->features.items;
    return emit_document(p, &packed, 1);
}

static bool emit_stored(parser *p, const stored_document *stored)
{
    p->file = stored->file;
    p->counts_rows = stored->counts_rows;
    begin_row(p, stored->line);
    p->label_use = settle_labels(p->sink->labels, stored->attributes.is_labelled);
    p->kept_names = stored->kept_names;
    document_attributes *attributes = &p->document.attributes;
    *attributes = stored->attributes;
    attributes->record = p->records - 1;
    attributes->is_labelled &= !stored->labels.size; /* add_label sets it again for a real label */
    for (slice rest = stored->labels, label; slice_split(&rest, '\0', &label);)
        if (!add_label(p, label))
            return false;
    if (!stored->is_vector)
        return emit_document(p, stored->fields, stored->field_count);
    return (stored->file ? emit_vector : emit_packed)(p, *stored->fields);
}

bool parse_stored(parser *p, const batch *b)
{
    for (size_t i = 0; i < b->count; i++)
        if (!emit_stored(p, &b->stored[i]))
            return false;
    return true;
}
