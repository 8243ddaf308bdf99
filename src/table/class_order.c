#include "table/class_order.h"

uint64_t class_key(slice name)
{
    double number;
    return parse_real(name, &number) ? key_of_real(number) : UINT64_MAX;
}

bool sort_classes(task *t, const string_list *names, keyed *items, size_t count)
{
    keyed *scratch;
    if (!NEW(t, scratch, count))
        return false;
    for (size_t i = 0; i < count; i++)
        items[i].key = class_key(strings_at(names, items[i].value));
    sort_keyed(items, scratch, count);
    release(scratch);
    return true;
}

/* The columns of classes lie side by side, and all are reals, so the types stay in place. */
static bool order_columns(task *t, const termsift_table *table, keyed_array *order)
{
    bool follows_classes = false;
    for (size_t c = 0; c < table->columns.count; c++) {
        slice name = strings_at(&table->names, c);
        uint64_t key = follows_classes ? UINT64_MAX : 0;
        if (table->columns.items[c] == TERMSIFT_REAL && slice_starts(name, CLASS_COLUMN_PREFIX)) {
            key = class_key(slice_from(name, strlen(CLASS_COLUMN_PREFIX)));
            follows_classes = true;
        }
        if (!array_push(t, order, (keyed){key, c}))
            return false;
    }
    return keyed_array_sort(t, order);
}

static bool order_rows(task *t, const termsift_table *table, keyed_array *order)
{
    for (size_t row = 0; row < termsift_table_rows(table); row++) {
        slice name =
            table->is_by_class ? text_at(table, row, table->private_columns) : slice_of("");
        if (!array_push(t, order, (keyed){class_key(name), row}))
            return false;
    }
    return keyed_array_sort(t, order);
}

bool order_by_class(task *t, const termsift_table *table, termsift_table *ordered)
{
    keyed_array rows = {0};
    keyed_array columns = {0};
    *ordered = *table;
    ordered->names = (string_list){0};
    if (!order_rows(t, table, &rows) || !order_columns(t, table, &columns) ||
        !NEW(t, ordered->cells.items, table->cells.count))
        return false;
    for (size_t c = 0; c < columns.count; c++) {
        size_t from = columns.items[c].value;
        if (!strings_add(t, &ordered->names, strings_at(&table->names, from)))
            return false;
        for (size_t row = 0; row < rows.count; row++)
            ordered->cells.items[row * columns.count + c] =
                table->cells.items[rows.items[row].value * columns.count + from];
    }
    return true;
}
