/* --sample, by Waterman's reservoir. One thread draws, so that the draw follows the input's order;
 * it only parses, and the documents that it keeps are tokenised afterwards. */
#include "base/random.h"
#include "read/pass.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct drawn {
    stored_document document;
    uint64_t position;
} drawn;

typedef struct reservoir {
    parser *parser;
    uint64_t size;
    random_stream random;
    uint64_t seen, earlier_records;
    ARRAY(drawn) kept;
    buffer labels;
    const char *file;
} reservoir;

static void *open_reservoir(task *t, void *context)
{
    reservoir *r = context;
    *r = (reservoir){r->parser, r->size, .random = {t->job->seed}};
    return r;
}

static bool copy_document(task *t, reservoir *r, const document *d, stored_document *copy)
{
    r->labels.count = 0;
    for (size_t i = 0; i < d->class_count; i++)
        if (!buffer_append(t, &r->labels, strings_at(&d->label_table->names.list, d->classes[i])) ||
            !array_push(t, &r->labels, '\0'))
            return false;
    const char *file = r->parser->file;
    if (file && (!r->file || strcmp(file, r->file) != 0) &&
        !(r->file = copy_text(t, slice_of(file))))
        return false;
    char number[24];
    snprintf(number, sizeof number, "%" PRIu64, r->earlier_records + d->attributes.record + 1);
    *copy = (stored_document){.fields = (slice *)d->fields,
                              .field_count = d->field_count,
                              .attributes = d->attributes,
                              .labels = buffer_slice(&r->labels),
                              .is_vector = d->is_vector,
                              .is_packed = d->is_packed,
                              .kept_names = d->kept_names,
                              .file = file ? r->file : NULL,
                              .line = record_line(r->parser)};
    if (!d->attributes.name.size)
        copy->attributes.name = slice_of(number);
    return store_document(t, copy);
}

static bool offer(task *t, void *part, const document *d, text_faults *faults)
{
    (void)faults;
    reservoir *r = part;
    uint64_t place = r->seen < r->size ? r->seen : random_below(&r->random, r->seen + 1);
    r->seen++;
    if (place >= r->size)
        return true;
    if (!array_extend(t, &r->kept, place + 1))
        return false;
    release(r->kept.items[place].document.fields);
    r->kept.items[place].position = r->seen;
    return copy_document(t, r, d, &r->kept.items[place].document);
}

static bool count_records(task *t, void *part, uint64_t sequence, uint64_t records)
{
    (void)t;
    (void)sequence;
    ((reservoir *)part)->earlier_records += records;
    return true;
}

static int by_position(const void *a, const void *b)
{
    return ((const drawn *)a)->position < ((const drawn *)b)->position ? -1 : 1;
}

bool draw_sample(task *t, const input *in, const sink *target, termsift_data *sample,
                 reading *result)
{
    reservoir r = {.size = in->settings.sample};
    sink s = {.context = &r,
              .open_part = open_reservoir,
              .take = offer,
              .end_batch = count_records,
              .labels = target->labels,
              .is_silent = target->is_silent};
    if (!run_pass(t, &(pass_setup){in, &s, 1, &r.parser}, result))
        return false;
    if (r.kept.count)
        qsort(r.kept.items, r.kept.count, sizeof *r.kept.items, by_position);
    for (size_t i = 0; i < r.kept.count; i++)
        if (!array_push(t, &sample->documents, r.kept.items[i].document))
            return false;
    return true;
}
