#include "read/formats/parquet/partitions.h"

#include "read/source/path.h"

#include <ctype.h>
#include <stdlib.h>

static bool unescape(task *t, slice escaped, buffer *out)
{
    out->count = 0;
    for (const char *at = escaped.data; at < slice_end(escaped); at++) {
        char c = *at;
        if (c == '%' && slice_end(escaped) - at > 2 && isxdigit((uint8_t)at[1]) &&
            isxdigit((uint8_t)at[2])) {
            c = (char)strtoul((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
        if (!array_push(t, out, c))
            return false;
    }
    return true;
}

static bool has_name(const string_list *names, slice name)
{
    for (size_t i = 0; i < strings_count(names); i++)
        if (slice_equal_in_any_case(strings_at(names, i), name))
            return true;
    return false;
}

bool read_partitions(task *t, const char *path, string_list *names, string_list *values)
{
    buffer text = {0};
    for (slice folder = parent_path(slice_of(path)); folder.size; folder = parent_path(folder)) {
        slice value = base_name(folder);
        slice name;
        if (!slice_split(&value, '=', &name) || !name.size || !value.data)
            continue;
        if (!unescape(t, name, &text))
            return false;
        if (has_name(names, buffer_slice(&text)))
            continue;
        if (slice_is(value, "__HIVE_DEFAULT_PARTITION__"))
            value.size = 0;
        if (!strings_add(t, names, buffer_slice(&text)) || !unescape(t, value, &text) ||
            !strings_add(t, values, buffer_slice(&text)))
            return false;
    }
    array_release(&text);
    return true;
}
