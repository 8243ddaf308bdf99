/* In a file, a table starts with 0 if it is exact or 1 if it is rounded (rounded_table.c); version
 * 1 has only exact ones, and no such number. An exact one goes on with the sum of its rows' sizes,
 * and each row after its size: a float for every column, or if the size is smaller, size / 2 pairs
 * of a gap and a float. A gap is the number of columns passed over. */
#include "learn/predictors/weight_table.h"

#include "corpus/term_totals.h"
#include "learn/predictors/rounded_table.h"

#include <math.h>

static bool place_column(void *context, task *t, size_t run, size_t column, sparse_vector x,
                         uint32_t *ranks)
{
    (void)t, (void)run;
    const weight_table *table = context;
    for (size_t i = 0; i < x.count; i++) {
        const matrix_entry *e = &x.entries[i];
        const size_t *start = &table->starts[e->term];
        weight_cell *cells = table->cells + start[0];
        if (start[1] - start[0] == table->columns) {
            cells[column].weight = e->value;
        } else {
            cells += 2 * (size_t)ranks[e->term]++;
            cells[0].column = (uint32_t)column;
            cells[1].weight = e->value;
        }
    }
    return true;
}

bool weight_table_from_columns(task *t, const sparse_vector *columns, size_t count, size_t rows,
                               weight_table *table)
{
    *table = (weight_table){.rows = rows, .columns = count};
    transposer tp;
    if (!NEW(t, table->starts, rows + 1) ||
        !transposer_begin(t, source_of_vectors(columns, count, rows), &tp))
        return false;
    for (size_t row = 0; row < rows; row++)
        table->starts[row + 1] = table->starts[row] + MIN(2 * (size_t)tp.totals[row], count);
    return NEW(t, table->cells, table->starts[rows]) && transpose(t, &tp, place_column, table);
}

void weight_table_adopt(pool *p, weight_table *table)
{
    pool_adopt(p, table->starts);
    pool_adopt(p, table->cells);
    pool_adopt(p, table->exponents);
}

void weight_table_release(weight_table *table)
{
    release(table->starts);
    release(table->cells);
    release(table->exponents);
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

bool are_finite(const float *values, size_t count)
{
    for (size_t i = 0; values && i < count; i++)
        if (!isfinite(values[i]))
            return false;
    return true;
}

ALWAYS_INLINE void add_rows(const weight_table *weights, sparse_vector x, double *sums)
{
    for (size_t i = 0; i < x.count; i++)
        __builtin_prefetch(&weights->starts[x.entries[i].term]);
    for (size_t i = 0; i < x.count; i++) {
        const size_t *start = &weights->starts[x.entries[i].term];
        __builtin_prefetch(weights->cells + start[0]);
        __builtin_prefetch(weights->cells + MIN(start[0] + 16, start[1]));
    }
    for (size_t i = 0; i < x.count; i++)
        add_weights(weights, x.entries[i].term, x.entries[i].value, sums);
}
MULTIVERSION(add_rows, (const weight_table *weights, sparse_vector x, double *sums),
             (weights, x, sums));

void add_weighted_rows(const kernels *k, const weight_table *table, sparse_vector x, double *sums)
{
    DISPATCH(k, add_rows)(table, x, sums);
}

double row_product(const weight_table *table, size_t row, const double *by_column)
{
    double sum = 0;
    for (weight_cursor c = weights_of(table, row); next_weight(&c);)
        sum += c.weight * by_column[c.column];
    return sum;
}

void weight_table_put(binary_writer *w, const weight_table *table)
{
    put_number(w, table->exponents != NULL);
    if (table->exponents) {
        rounded_table_put(w, table);
        return;
    }
    size_t cells = table->starts[table->rows];
    put_number(w, cells);
    w->failed = w->failed || !array_reserve(w->task, &w->bytes, w->bytes.count + 4 * cells);
    for (size_t row = 0; row < table->rows; row++) {
        weight_cursor c = weights_of(table, row);
        put_number(w, (uint64_t)(c.end - c.at));
        if (c.is_whole)
            put_floats(w, &c.at->weight, table->columns);
        for (uint32_t least = 0; !c.is_whole && next_weight(&c); least = c.column + 1) {
            put_number(w, c.column - least);
            put_floats(w, &c.weight, 1);
        }
    }
}

bool weight_table_get(task *t, binary_reader *r, size_t rows, size_t columns, weight_table *table)
{
    *table = (weight_table){.rows = rows, .columns = columns};
    if (!NEW(t, table->starts, rows + 1))
        return false;
    if (r->version > 1 && get_number(r, 0, 1))
        return rounded_table_get(t, r, table);
    size_t cells = get_length(r, SIZE_MAX);
    if (!NEW(t, table->cells, cells))
        return false;
    for (size_t row = 0; row < rows && !r->failed; row++) {
        weight_cell *cell = table->cells + table->starts[row];
        size_t size = get_number(r, 0, MIN(columns, cells - table->starts[row]));
        table->starts[row + 1] = table->starts[row] + size;
        if (size == columns) {
            get_floats(r, &cell->weight, size);
            continue;
        }
        r->failed |= size % 2;
        for (size_t i = 0, least = 0; i < size && !r->failed; i += 2) {
            cell[i].column = (uint32_t)(least + get_number(r, 0, columns));
            r->failed |= cell[i].column >= columns;
            least = cell[i].column + 1;
            get_floats(r, &cell[i + 1].weight, 1);
        }
    }
    r->failed |= table->starts[rows] != cells;
    return true;
}
