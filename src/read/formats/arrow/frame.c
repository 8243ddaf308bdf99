#include "read/formats/arrow/frame.h"

#include "base/wording.h"

static bool fail_stream(task *t, arrow_stream *from)
{
    const char *cause = from->get_last_error(from);
    return fail(t, TERMSIFT_ERROR_IO, "cannot read " FRAME_NAME ": %s",
                shown_path(cause ? cause : "its stream failed").text);
}

bool frame_drain(task *t, arrow_stream *from, frame *f)
{
    arrow_schema schema;
    if (from->get_schema(from, &schema))
        return fail_stream(t, from);
    f->schema = schema;
    if (strcmp(schema.format, "+s") != 0)
        return fail_usage(t, "the Arrow stream has one column's arrays, not record batches");
    for (;;) {
        arrow_array next;
        if (!array_reserve(t, &f->batches, f->batches.count + 1))
            return false;
        if (from->get_next(from, &next))
            return fail_stream(t, from);
        if (!next.release)
            return true;
        if (next.length)
            f->batches.items[f->batches.count++] = (record_batch){next, f->rows};
        f->rows += (uint64_t)next.length;
        if (!next.length)
            next.release(&next);
    }
}

void frame_release(frame *f)
{
    for (size_t i = 0; i < f->batches.count; i++)
        f->batches.items[i].array.release(&f->batches.items[i].array);
    array_release(&f->batches);
    if (f->schema.release)
        f->schema.release(&f->schema);
}

const record_batch *frame_find(const frame *f, uint64_t row)
{
    size_t low = 0;
    for (size_t high = f->batches.count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(f->batches.items[middle].first <= row ? &low : &high) = middle;
    }
    return &f->batches.items[low];
}
