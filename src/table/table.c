#include "table/table.h"

#include "table/terminal.h"

#include <math.h>

termsift_table *table_new(task *t, table_view *show, size_t private_columns,
                          const table_column *columns, size_t column_count)
{
    termsift_table *table;
    if (!NEW(t, table, 1))
        return NULL;
    table->private_columns = private_columns;
    table->show = show;
    return table_add_columns(t, table, columns, column_count) ? table : NULL;
}

bool table_add_column(task *t, termsift_table *table, const char *name, termsift_type type)
{
    return array_push(t, &table->columns, type) && strings_add(t, &table->names, slice_of(name));
}

bool table_add_columns(task *t, termsift_table *table, const table_column *columns, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (columns[i].name && !table_add_column(t, table, columns[i].name, columns[i].type))
            return false;
    return true;
}

termsift_table *table_add_part(task *t, termsift_table *table, const char *name, part_form form,
                               const table_column *columns, size_t column_count)
{
    table_part part = {name, form, table_new(t, show_aligned_columns, 0, columns, column_count)};
    return part.table && array_push(t, &table->parts, part) ? part.table : NULL;
}

bool table_set_text(task *t, termsift_table *table, const char *name, slice text)
{
    return table_add_column(t, table, name, TERMSIFT_TEXT) && table_add_text(t, table, text);
}

bool table_set_number(task *t, termsift_table *table, const char *name, termsift_type type,
                      double number)
{
    return table_add_column(t, table, name, type) && table_add(t, table, number);
}

bool table_append(task *t, termsift_table *table, const termsift_table *more)
{
    for (size_t i = 0; i < more->cells.count; i++) {
        table_cell added = more->cells.items[i];
        if (more->columns.items[i % more->columns.count] == TERMSIFT_TEXT)
            added.text += table->texts.count;
        if (!array_push(t, &table->cells, added))
            return false;
    }
    return buffer_append(t, &table->texts, buffer_slice(&more->texts));
}

bool table_add_text(task *t, termsift_table *table, slice text)
{
    return table_begin_text(t, table) && buffer_append(t, &table->texts, text) &&
           table_end_text(t, table);
}

bool table_add_numbers(task *t, termsift_table *table, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!array_push(t, &table->cells, (table_cell){.number = numbers[i] + 0.0})) /* not -0 */
            return false;
    return true;
}

static void adopt_contents(pool *owner, const termsift_table *table)
{
    void *arrays[] = {table->cells.items,      table->texts.items,      table->caption.items,
                      table->summary.items,    table->columns.items,    table->parts.items,
                      table->names.ends.items, table->names.bytes.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        pool_adopt(owner, arrays[i]);
}

bool table_add_texts(task *t, termsift_table *table, const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!table_add_text(t, table, slice_of(texts[i] ? texts[i] : "")))
            return false;
    return true;
}

bool table_hand_over(task *t, termsift_table *table, termsift_table **result)
{
    termsift_table *kept = handle_new(table, sizeof *kept);
    if (!kept)
        return fail_memory(t);
    adopt_contents(&kept->memory, kept);
    if (!guard_remember(t, &kept->memory, &kept->inputs)) {
        termsift_table_free(kept);
        return false;
    }
    for (size_t i = 0; i < kept->parts.count; i++) {
        termsift_table *part = kept->parts.items[i].table;
        pool_adopt(&kept->memory, part);
        adopt_contents(&kept->memory, part);
        part->inputs = kept->inputs;
    }
    *result = kept;
    return true;
}

void termsift_table_free(termsift_table *table)
{
    handle_free(table);
}

size_t termsift_table_rows(const termsift_table *table)
{
    return table ? table->cells.count / table->columns.count : 0;
}

size_t termsift_table_columns(const termsift_table *table)
{
    return table ? table->columns.count - table->private_columns : 0;
}

const char *termsift_table_column_name(const termsift_table *table, size_t column)
{
    return column < termsift_table_columns(table)
               ? strings_at(&table->names, table->private_columns + column).data
               : NULL;
}

termsift_type termsift_table_column_type(const termsift_table *table, size_t column)
{
    return column < termsift_table_columns(table)
               ? table->columns.items[table->private_columns + column]
               : TERMSIFT_TEXT;
}

size_t termsift_table_find_column(const termsift_table *table, const char *name)
{
    for (size_t i = 0; name && i < termsift_table_columns(table); i++)
        if (strcmp(termsift_table_column_name(table, i), name) == 0)
            return i;
    return TERMSIFT_NO_COLUMN;
}

static bool has_cell(const termsift_table *table, size_t row, size_t column, bool is_text)
{
    return row < termsift_table_rows(table) && column < termsift_table_columns(table) &&
           (termsift_table_column_type(table, column) == TERMSIFT_TEXT) == is_text;
}

const char *termsift_table_text(const termsift_table *table, size_t row, size_t column)
{
    return has_cell(table, row, column, true)
               ? text_at(table, row, table->private_columns + column).data
               : NULL;
}

double termsift_table_number(const termsift_table *table, size_t row, size_t column)
{
    return has_cell(table, row, column, false)
               ? number_at(table, row, table->private_columns + column)
               : NAN;
}

const char *termsift_table_summary(const termsift_table *table)
{
    return table ? buffer_slice(&table->summary).data : "";
}

const termsift_table *termsift_table_part(const termsift_table *table, const char *name)
{
    for (size_t i = 0; table && name && i < table->parts.count; i++)
        if (strcmp(table->parts.items[i].name, name) == 0)
            return table->parts.items[i].table;
    return NULL;
}
