#include "read/formats/xlsx/merged_cells.h"

#include "read/formats/xlsx/references.h"
#include "read/formats/xlsx/xml.h"

static uint64_t key_of(uint32_t column, uint32_t row)
{
    return (uint64_t)column << 32 | row;
}

static bool take_range(task *t, xml *x, const char *name)
{
    merged_cells *m = x->context;
    if (is_named(name, "mergeCells"))
        xml_enter(x);
    if (!is_named(name, "mergeCell"))
        return true;
    slice last = xml_attribute(x, "ref");
    slice first;
    uint32_t column;
    uint32_t top;
    uint32_t bottom;
    if (!slice_split(&last, ':', &first) || !parse_reference(first, &column, &top) ||
        !parse_reference(last.data ? last : first, &(uint32_t){0}, &bottom))
        return xml_damaged(t, x, "a merged cell has no place");
    return bottom <= top || array_push(t, &m->ranges, (keyed){key_of(column, top), bottom});
}

static bool end_ranges(task *t, xml *x)
{
    (void)t;
    x->is_done = true;
    return true;
}

bool merged_cells_read(task *t, merged_cells *m, const stream *file, slice sheet_path)
{
    bool may_have;
    m->is_read = true;
    return xml_may_have(t, file, sheet_path, "mergeCell", &may_have) &&
           (!may_have ||
            (xml_read(t, &(xml){take_range, end_ranges, .context = m}, file, sheet_path) &&
             keyed_array_sort(t, &m->ranges)));
}

bool are_merged(const merged_cells *m, uint32_t column, uint32_t upper_row, uint32_t lower_row)
{
    size_t after = 0;
    for (size_t end = m->ranges.count; after < end;) {
        size_t middle = after + (end - after) / 2;
        if (m->ranges.items[middle].key <= key_of(column, upper_row))
            after = middle + 1;
        else
            end = middle;
    }
    return after && m->ranges.items[after - 1].key >> 32 == column &&
           m->ranges.items[after - 1].value >= lower_row;
}
