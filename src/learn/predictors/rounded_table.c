/* In a file, a rounded table is five runs (base/packing.c): each row's number of weights; for each
 * row that has any, the exponent of its step less that of the last such row, signed; a byte for
 * each weight, 16 min(gap, 15) + min(v, 15), where v + 1 is its multiple of the step, signed; then
 * gap - 15 for each gap of 15 or more; and likewise v - 15. */
#include "learn/predictors/rounded_table.h"

#include "base/packing.h"
#include "base/threads.h"

#include <math.h>

/* With these limits, every multiple of a step is exact in single precision. */
enum { MOST_EXPONENT = 100, MOST_STEPS = 1 << 23 };

/* A weight's byte has four bits each for its gap and its value. This says that more follows. */
enum { ESCAPE = 15 };

static uint32_t bits_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static float float_of(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static float power_of_two(int exponent)
{
    return float_of((uint32_t)(exponent + 127) << 23);
}

double grain_for_error(const weight_table *table, const float *uses, double share)
{
    /* The weights by the size of use * weight^2, four bins to a power of two. */
    enum { SHIFT = 21, BINS = 255 * 4, ENOUGH_CELLS = 200000 };
    size_t counts[BINS + 1] = {0};
    size_t stride = table->starts[table->rows] / ENOUGH_CELLS / 4 + 1;
    size_t left = 0;
    for (size_t row = 0; row < table->rows; row++) {
        size_t stands_for = row < 1024 ? 1 : stride; /* the first rows are too unlike to sample */
        if (row % stands_for)
            continue;
        for (weight_cursor c = weights_of(table, row); next_weight(&c); left += stands_for) {
            uint32_t bin = bits_of(uses[row] * c.weight * c.weight) >> SHIFT;
            counts[MIN(bin, BINS)] += stands_for;
        }
    }
    double allowed = 0;
    for (uint32_t bin = 1; bin < BINS; bin++)
        allowed += share * (double)counts[bin] * float_of(bin << SHIFT);
    /* A weight below the level is lost, and one above it is off by the level: grain^2 / 12. */
    double level = 0;
    for (uint32_t bin = 0; bin < BINS && left; left -= counts[bin++]) {
        level = float_of(bin << SHIFT);
        if (level * (double)left >= allowed)
            return sqrt(12 * allowed / (double)left);
        allowed -= level * (double)counts[bin];
    }
    return sqrt(12 * level);
}

static size_t cells_for(size_t weights, size_t columns)
{
    return MIN(2 * weights, columns);
}

/* Of the power of two that is nearest to the step. */
static int exponent_of(double step)
{
    int exponent = (int)(bits_of((float)fmin(step * M_SQRT2, 1e38)) >> 23) - 127;
    return MAX(-MOST_EXPONENT, MIN(exponent, MOST_EXPONENT));
}

typedef struct rounding {
    const weight_table *exact;
    const float *uses;
    double grain;
    float *dropped; /* by row: the size up to which a weight becomes 0 */
    weight_table made;
} rounding;

/* Leaves each row's size after its start. */
static bool plan_rows(void *context, task *t, item_range r)
{
    /* A weight of up to this many steps is not worth the bits that its place would take. */
    const double dead_zone = 0.7;
    (void)t;
    const rounding *all = context;
    for (size_t row = r.start; row < r.end; row++) {
        double step = all->uses[row] > 0 ? all->grain / sqrt((double)all->uses[row]) : INFINITY;
        float dropped = all->dropped[row] = (float)fmin(dead_zone * step, 1e38);
        size_t count = 0;
        for (weight_cursor c = weights_of(all->exact, row); next_weight(&c);)
            count += fabsf(c.weight) > dropped;
        all->made.exponents[row] = (int8_t)exponent_of(step);
        all->made.starts[row + 1] = cells_for(count, all->made.columns);
    }
    return true;
}

static float round_weight(float weight, float step)
{
    float steps = fabsf(weight) / step + 0.5F;
    steps = steps < 1 ? 1 : steps < MOST_STEPS ? (float)(int32_t)steps : MOST_STEPS;
    return copysignf(steps * step, weight);
}

static bool round_rows(void *context, task *t, item_range r)
{
    const rounding *all = context;
    const weight_table *made = &all->made;
    matrix_entry *kept;
    if (!NEW(t, kept, made->columns + 1))
        return false;
    for (size_t row = r.start; row < r.end; row++) {
        size_t size = made->starts[row + 1] - made->starts[row];
        size_t count = 0;
        for (weight_cursor c = weights_of(all->exact, row); size && next_weight(&c);) {
            kept[count] = (matrix_entry){c.column, c.weight};
            count += fabsf(c.weight) > all->dropped[row];
        }
        weight_cell *cell = made->cells + made->starts[row];
        for (size_t i = 0; i < count; i++) {
            if (size < made->columns)
                cell[2 * i].column = kept[i].term;
            cell[size < made->columns ? 2 * i + 1 : kept[i].term].weight =
                round_weight(kept[i].value, power_of_two(made->exponents[row]));
        }
    }
    release(kept);
    return true;
}

bool weight_table_round(task *t, const weight_table *exact, const float *uses, double grain,
                        weight_table *rounded)
{
    enum { ROWS_AN_ITEM = 4096 };
    size_t rows = exact->rows;
    rounding all = {exact, uses, grain, .made = {.rows = rows, .columns = exact->columns}};
    weight_table *made = &all.made;
    if (!NEW(t, made->starts, rows + 1) || !NEW(t, made->exponents, rows) ||
        !NEW(t, all.dropped, rows) ||
        !parallel_ranges(t, NULL, rows, ROWS_AN_ITEM, plan_rows, &all))
        return false;
    for (size_t row = 0; row < rows; row++)
        made->starts[row + 1] += made->starts[row];
    if (!NEW(t, made->cells, made->starts[rows]) ||
        !parallel_ranges(t, NULL, rows, ROWS_AN_ITEM, round_rows, &all))
        return false;
    release(all.dropped);
    *rounded = *made;
    return true;
}

bool weight_table_find_steps(task *t, weight_table *table)
{
    enum { WIDEST = 60 }; /* a use, the square of a step, must fit a float */
    float *uses;
    if (!NEW(t, uses, table->rows))
        return false;
    for (size_t row = 0; row < table->rows; row++) {
        int lowest_bit = WIDEST;
        int least = -WIDEST;
        for (weight_cursor c = weights_of(table, row); next_weight(&c);) {
            int exponent;
            uint32_t bits = (uint32_t)ldexpf(fabsf(frexpf(c.weight, &exponent)), 24);
            lowest_bit = bits ? MIN(lowest_bit, exponent - 24 + __builtin_ctz(bits)) : lowest_bit;
            least = bits ? MAX(least, exponent - 23) : least;
        }
        if (least > WIDEST)
            return true;
        uses[row] = power_of_two(-2 * MAX(lowest_bit, least));
    }
    return weight_table_round(t, table, uses, 1, table);
}

enum { COUNTS, EXPONENTS, WEIGHTS, LONG_GAPS, LARGE_VALUES, RUNS };

/* 0, -1, 1, -2, 2 and so on are numbered from 0. */
static uint32_t zigzag(int32_t number)
{
    return (uint32_t)number << 1 ^ -(uint32_t)(number < 0);
}

static int32_t unzigzag(uint32_t code)
{
    return (int32_t)(code >> 1) ^ -(int32_t)(code & 1);
}

void rounded_table_put(binary_writer *w, const weight_table *table)
{
    binary_writer runs[RUNS];
    for (size_t i = 0; i < RUNS; i++)
        runs[i] = run_begin(w);
    buffer *bytes = &runs[WEIGHTS].bytes;
    matrix_entry *kept = NULL;
    w->failed = w->failed || !array_reserve(w->task, bytes, table->starts[table->rows] + 1) ||
                !NEW(w->task, kept, table->columns + 1);
    int exponent = 0;
    for (size_t row = 0; row < table->rows && !w->failed; row++) {
        size_t count = 0;
        for (weight_cursor c = weights_of(table, row); next_weight(&c); count += c.weight != 0)
            kept[count] = (matrix_entry){c.column, c.weight};
        put_small(&runs[COUNTS], count);
        if (!count)
            continue;
        put_small(&runs[EXPONENTS], zigzag(table->exponents[row] - exponent));
        exponent = (int)table->exponents[row];
        float per_step = power_of_two(-exponent);
        for (uint32_t i = 0, least = 0; i < count; least = kept[i++].term + 1) {
            uint32_t gap = kept[i].term - least;
            uint32_t value = zigzag((int32_t)(kept[i].value * per_step)) - 1;
            bytes->items[bytes->count++] = (char)(MIN(gap, ESCAPE) << 4 | MIN(value, ESCAPE));
            if (gap >= ESCAPE)
                put_small(&runs[LONG_GAPS], gap - ESCAPE);
            if (value >= ESCAPE)
                put_small(&runs[LARGE_VALUES], value - ESCAPE);
        }
    }
    release(kept);
    for (size_t i = 0; i < RUNS; i++)
        put_packed(w, &runs[i]);
}

/* Whether the row's columns are within the table. */
static bool get_row(packed_run *runs, size_t count, float step, size_t columns, weight_cell *cell)
{
    slice *bytes = &runs[WEIGHTS].fields.rest;
    const uint8_t *in = (const uint8_t *)bytes->data;
    bool is_whole = cells_for(count, columns) == columns;
    *bytes = slice_from(*bytes, count);
    for (size_t i = 0, column = 0; i < count; i++, column++) {
        uint32_t value = in[i] & 15;
        column += in[i] >> 4;
        if (in[i] >> 4 == ESCAPE)
            column += get_small(&runs[LONG_GAPS].fields, columns);
        if (value == ESCAPE)
            value += (uint32_t)get_small(&runs[LARGE_VALUES].fields, 2 * MOST_STEPS - 1 - ESCAPE);
        if (column >= columns)
            return false;
        if (!is_whole)
            cell[2 * i].column = (uint32_t)column;
        cell[is_whole ? column : 2 * i + 1].weight = (float)unzigzag(value + 1) * step;
    }
    return true;
}

bool rounded_table_get(task *t, binary_reader *r, weight_table *table)
{
    packed_run runs[RUNS];
    for (size_t i = 0; i < RUNS; i++)
        if (!get_packed(t, r, &runs[i]))
            return false;
    if (!NEW(t, table->exponents, table->rows))
        return false;
    /* The counts are checked first, since they say how much memory the cells take. */
    binary_reader counts = runs[COUNTS].fields;
    size_t left = runs[WEIGHTS].fields.rest.size;
    for (size_t row = 0; row < table->rows; row++) {
        size_t count = get_small(&counts, MIN(left, table->columns));
        table->starts[row + 1] = table->starts[row] + cells_for(count, table->columns);
        left -= count;
    }
    r->failed |= counts.failed || left;
    if (!NEW(t, table->cells, r->failed ? 0 : table->starts[table->rows]))
        return false;
    int exponent = 0;
    for (size_t row = 0; row < table->rows && !r->failed; row++) {
        size_t count = get_small(&runs[COUNTS].fields, table->columns);
        if (!count)
            continue;
        exponent += unzigzag((uint32_t)get_small(&runs[EXPONENTS].fields, 4ULL * MOST_EXPONENT));
        table->exponents[row] = (int8_t)exponent;
        r->failed = exponent < -MOST_EXPONENT || exponent > MOST_EXPONENT ||
                    !get_row(runs, count, power_of_two(exponent), table->columns,
                             table->cells + table->starts[row]);
    }
    for (size_t i = 0; i < RUNS; i++)
        packed_close(r, &runs[i]);
    return true;
}
