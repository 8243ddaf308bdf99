#include "read/data.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

termsift_data *termsift_data_new(void)
{
    termsift_data *data = calloc(1, sizeof *data);
    if (data)
        pool_init(&data->memory, UINT64_MAX);
    return data;
}

void termsift_data_free(termsift_data *data)
{
    if (data)
        pool_destroy(&data->memory);
    free(data);
}

static bool add_path(task *t, termsift_data *data, const char *path)
{
    if (!data || !path)
        return fail_usage(t, "the data or the path is NULL");
    const char *copy = copy_text(t, slice_of(path));
    return copy && array_push(t, &data->paths, copy);
}

termsift_status termsift_data_add_path(termsift_data *data, const char *path, termsift_error *error)
{
    task t = {.memory = data ? &data->memory : NULL};
    add_path(&t, data, path);
    return task_outcome(&t, error);
}

bool store_document(task *t, stored_document *d)
{
    char *copy = allocate(t, d->text.size + d->name.size + d->kept.size + d->labels.size, 1);
    if (!copy)
        return false;
    slice *parts[] = {&d->text, &d->name, &d->kept, &d->labels};
    move_slices(copy, parts, COUNT_OF(parts));
    return true;
}

static bool add_document(task *t, termsift_data *data, slice text, bool is_packed,
                         const char *const *labels, size_t label_count)
{
    if (!data || (!text.data && text.size) || (!labels && label_count))
        return fail_usage(t, "the data, the text or the labels are NULL");
    buffer joined = {0};
    for (size_t i = 0; i < label_count; i++)
        if (!buffer_append(t, &joined, slice_of(labels[i] ? labels[i] : "")) ||
            !array_push(t, &joined, '\0'))
            return false;
    stored_document d = {.text = text,
                         .is_vector = is_packed,
                         .is_packed = is_packed,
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

static bool pack(task *t, size_t number, const uint32_t *columns, const double *values,
                 size_t count, buffer *packed)
{
    if (count && (!columns || !values))
        return fail_usage(t, "the columns or the values are NULL");
    for (size_t i = 0; i < count; i++) {
        if (i && columns[i] <= columns[i - 1])
            return fail_data(t, "document %zu: its columns must rise", number);
        if (!(fabs(values[i]) <= FLT_MAX))
            return fail_data(t, "document %zu: a value is not a number, or too large", number);
        packed_feature f = {columns[i], (float)values[i]};
        if (f.value != 0 && !buffer_append(t, packed, (slice){(const char *)&f, sizeof f}))
            return false;
    }
    return true;
}

termsift_status termsift_data_add_vector(termsift_data *data, const uint32_t *columns,
                                         const double *values, size_t count,
                                         const char *const *labels, size_t label_count,
                                         termsift_error *error)
{
    task t = {.memory = data ? &data->memory : NULL};
    buffer packed = {0};
    if (!data)
        set_error(&t, TERMSIFT_ERROR_USAGE, "the data is NULL");
    else if (array_reserve(&t, &packed, MIN(count, 1U << 20) * sizeof(packed_feature) + 1) &&
             pack(&t, data->documents.count + 1, columns, values, count, &packed))
        add_document(&t, data, buffer_slice(&packed), true, labels, label_count);
    array_release(&packed);
    return task_outcome(&t, error);
}
