#include "read/input.h"

#include "base/sort.h"

#include <float.h>
#include <math.h>

termsift_data *termsift_data_new(void)
{
    return handle_new(NULL, sizeof(termsift_data));
}

void termsift_data_free(termsift_data *data)
{
    for (size_t i = 0; data && i < data->frames.count; i++)
        frame_release(&data->frames.items[i]);
    handle_free(data);
}

termsift_status termsift_data_add_path(termsift_data *data, const char *path, termsift_error *error)
{
    task t = {.memory = data ? &data->memory : NULL};
    const char *copy;
    if (!data || !path)
        set_error(&t, TERMSIFT_ERROR_USAGE, "the data or the path is NULL");
    else if ((copy = copy_text(&t, slice_of(path))))
        (void)array_push(&t, &data->paths, copy);
    return task_outcome(&t, error);
}

termsift_status termsift_data_add_arrow(termsift_data *data, struct ArrowArrayStream *rows,
                                        termsift_error *error)
{
    task t = {.memory = data ? &data->memory : NULL};
    frame f = {0};
    bool is_open = rows && rows->release;
    if (!data || !is_open)
        set_error(&t, TERMSIFT_ERROR_USAGE, "the data is NULL, or the stream is NULL or released");
    else if (!frame_drain(&t, rows, &f) || !array_push(&t, &data->frames, f))
        frame_release(&f);
    if (is_open)
        rows->release(rows);
    return task_outcome(&t, error);
}

bool store_document(task *t, stored_document *d)
{
    slice *parts[] = {&d->attributes.name, &d->attributes.kept, &d->labels};
    size_t size =
        d->field_count * sizeof *d->fields + parts[0]->size + parts[1]->size + parts[2]->size;
    for (size_t i = 0; i < d->field_count; i++)
        size += d->fields[i].size;
    slice *fields = allocate(t, size, 1);
    if (!fields)
        return false;
    d->fields = memcpy(fields, d->fields, d->field_count * sizeof *fields);
    char *bytes = (char *)(fields + d->field_count);
    for (size_t i = 0; i < d->field_count; bytes += fields[i++].size)
        move_slices(bytes, &(slice *){&fields[i]}, 1);
    move_slices(bytes, parts, COUNT_OF(parts));
    return true;
}

static bool add_document(task *t, termsift_data *data, slice text, bool is_vector,
                         const char *const *labels, size_t label_count)
{
    if (!data || (!text.data && text.size) || (!labels && label_count))
        return fail_usage(t, "the data, the text or the labels are NULL");
    buffer joined = {0};
    for (size_t i = 0; i < label_count; i++)
        if (!buffer_append(t, &joined, slice_of(labels[i] ? labels[i] : "")) ||
            !array_push(t, &joined, '\0'))
            return false;
    stored_document d = {.fields = &text,
                         .field_count = 1,
                         .attributes = {.time = NAN, .weight = 1, .is_labelled = true},
                         .is_vector = is_vector,
                         .labels = buffer_slice(&joined),
                         .line = data->documents.count + 1};
    bool ok = store_document(t, &d) && array_push(t, &data->documents, d);
    array_release(&joined);
    return ok;
}

termsift_status termsift_data_add_document(termsift_data *data, const char *text, size_t text_size,
                                           const char *const *labels, size_t label_count,
                                           termsift_error *error)
{
    task t = {.memory = data ? &data->memory : NULL};
    add_document(&t, data, (slice){text, text_size}, false, labels, label_count);
    return task_outcome(&t, error);
}

typedef ARRAY(packed_feature) packed_array;

/* Fills `order` with each column and its index, sorted by column. */
static bool order_columns(task *t, const uint32_t *columns, size_t count, keyed_array *order)
{
    if (!array_reserve(t, order, count + 1))
        return false;
    bool rises = true;
    for (size_t i = 0; i < count; i++) {
        order->items[order->count++] = (keyed){columns[i], i};
        rises &= i == 0 || columns[i] >= columns[i - 1];
    }
    return rises || keyed_array_sort(t, order);
}

static bool pack(task *t, size_t number, const keyed_array *order, const double *values,
                 packed_array *packed)
{
    if (!array_reserve(t, packed, order->count + 1))
        return false;
    for (const keyed *next = order->items, *end = next + order->count; next < end;) {
        uint64_t column = next->key;
        double sum = 0;
        for (; next < end && next->key == column; next++)
            sum += values[next->value];
        if (!(fabs(sum) <= FLT_MAX))
            return fail_data(t, "document %zu: a value is not a number, or too large", number);
        if ((float)sum != 0)
            packed->items[packed->count++] = (packed_feature){(uint32_t)column, (float)sum};
    }
    return true;
}

termsift_status termsift_data_add_vector(termsift_data *data, const uint32_t *columns,
                                         const double *values, size_t count,
                                         const char *const *labels, size_t label_count,
                                         termsift_error *error)
{
    task t = {.memory = data ? &data->memory : NULL};
    keyed_array order = {0};
    packed_array packed = {0};
    if (!data)
        set_error(&t, TERMSIFT_ERROR_USAGE, "the data is NULL");
    else if (count && (!columns || !values))
        set_error(&t, TERMSIFT_ERROR_USAGE, "the columns or the values are NULL");
    else if (order_columns(&t, columns, count, &order) &&
             pack(&t, data->documents.count + 1, &order, values, &packed))
        add_document(&t, data,
                     (slice){(const char *)packed.items, packed.count * sizeof *packed.items}, true,
                     labels, label_count);
    array_release(&order);
    array_release(&packed);
    return task_outcome(&t, error);
}
