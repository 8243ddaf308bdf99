#include "learn/weight_table.h"

#include <math.h>

bool weight_table_from_columns(task *t, const sparse_vector *columns, size_t count, size_t rows,
                               weight_table *table)
{
    *table = (weight_table){.rows = rows, .columns = count};
    uint32_t *filled;
    if (!NEW(t, table->starts, rows + 1) || !NEW(t, filled, rows))
        return false;
    size_t *starts = table->starts;
    for (const sparse_vector *column = columns; column < columns + count; column++)
        for (size_t i = 0; i < column->count; i++)
            starts[column->entries[i].term + 1] += 2;
    for (size_t row = 0; row < rows; row++)
        starts[row + 1] = starts[row] + MIN(starts[row + 1], count);
    if (!NEW(t, table->cells, starts[rows]))
        return false;
    for (uint32_t c = 0; c < count; c++)
        for (size_t i = 0; i < columns[c].count; i++) {
            matrix_entry e = columns[c].entries[i];
            weight_cell *cells = table->cells + starts[e.term];
            if (starts[e.term + 1] - starts[e.term] == count) {
                cells[c].weight = e.value;
            } else {
                cells[filled[e.term]++].column = c;
                cells[filled[e.term]++].weight = e.value;
            }
        }
    release(filled);
    return true;
}

void weight_table_adopt(pool *p, weight_table *table)
{
    pool_adopt(p, table->starts);
    pool_adopt(p, table->cells);
}

size_t weight_table_nonzeros(const weight_table *table)
{
    size_t count = 0;
    for (size_t row = 0; row < table->rows; row++)
        for (weight_cursor c = weights_of(table, row); next_weight(&c);)
            count += c.weight != 0;
    return count;
}

bool weight_table_is_finite(const weight_table *table)
{
    bool is_finite = true;
    for (size_t row = 0; row < table->rows; row++)
        for (weight_cursor c = weights_of(table, row); next_weight(&c);)
            is_finite &= isfinite(c.weight) != 0;
    return is_finite;
}
