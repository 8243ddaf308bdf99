#include "read/formats/xlsx/rows.h"

#include "read/formats/xlsx/numbers.h"
#include "read/formats/xlsx/references.h"
#include "read/parser.h"
#include "read/table_plan.h"

/* The row's text follows its cells, and then padding that aligns the next row. */
typedef struct packed_row {
    size_t size; /* in all */
    uint32_t number, count;
    sheet_cell cells[];
} packed_row;

static const packed_row *row_at(const buffer *packed, size_t offset)
{
    return (const packed_row *)(packed->items + offset);
}

bool pack_row(task *t, const sheet_row *row, buffer *packed, size_t *weight)
{
    size_t cells_size = row->cells.count * sizeof(sheet_cell);
    size_t size = sizeof(packed_row) + cells_size + row->text.count;
    size += -size % _Alignof(packed_row);
    if (!array_reserve(t, packed, packed->count + size))
        return false;
    packed_row *out = (packed_row *)(packed->items + packed->count);
    *out = (packed_row){size, row->number, (uint32_t)row->cells.count};
    memcpy(out->cells, row->cells.items, cells_size);
    memcpy(out->cells + out->count, row->text.items, row->text.count);
    packed->count += size;
    *weight += size;
    for (size_t i = 0; i < out->count; i++)
        *weight += out->cells[i].shared ? out->cells[i].size : 0;
    return true;
}

void drop_rows(buffer *packed, size_t count)
{
    size_t size = 0;
    for (; count; count--)
        size += row_at(packed, size)->size;
    memmove(packed->items, packed->items + size, packed->count -= size);
}

static slice value_of(const packed_row *row, const sheet_cell *c)
{
    return written_value(c, (const char *)(row->cells + row->count));
}

static bool is_uncalculated(const value_rules *rules, const packed_row *row, const sheet_cell *c)
{
    return c->type == CELL_UNCALCULATED ||
           (c->is_formula && rules->zeros_are_stand_ins && c->type == CELL_NUMBER &&
            slice_is(value_of(row, c), "0"));
}

static slice spell(const value_rules *rules, const packed_row *row, const sheet_cell *c, char *out)
{
    slice value = value_of(row, c);
    return c->type == CELL_NUMBER    ? number_text(value, c->style, rules->counts_from_1904, out)
           : c->type == CELL_DATE    ? iso_date_text(value, c->style, out)
           : c->type == CELL_BOOLEAN ? boolean_text(!slice_is_among(slice_trim(value), "0 false"))
                                     : value;
}

/* XlsxWriter and libxlsxwriter store 0 for every formula, and ask for them to be calculated. */
static bool has_calculated_value(const packed_row *row)
{
    const value_rules doubting = {.zeros_are_stand_ins = true};
    for (const sheet_cell *c = row->cells; c < row->cells + row->count; c++)
        if (c->is_formula && !is_uncalculated(&doubting, row, c))
            return true;
    return false;
}

/* A formula without a value is not a gap here: its row must not pass for a blank or a title. */
static bool add_first_row(task *t, const value_rules *rules, const packed_row *row,
                          first_rows *first)
{
    size_t width = row->cells[row->count - 1].column + 1U;
    cell *cells = allocate(t, 1, width * sizeof *cells + (size_t)row->count * VALUE_SIZE);
    if (!cells)
        return false;
    char *out = (char *)(cells + width);
    for (const sheet_cell *c = row->cells; c < row->cells + row->count; c++, out += VALUE_SIZE)
        cells[c->column].text =
            is_uncalculated(rules, row, c) ? slice_of("(formula)") : spell(rules, row, c, out);
    bool ok = first_rows_add(t, first, cells, width, row->number);
    release(cells);
    return ok;
}

bool take_first_rows(task *t, sheet *from, uint64_t skipped, value_rules *rules, buffer *packed,
                     first_rows *first)
{
    enum { HEAVIEST = 2 << 20 }; /* `first` counts only the start of a long cell */
    *rules = (value_rules){from->book->counts_from_1904, from->book->asks_to_calculate};
    packed->count = 0;
    for (size_t weight = 0; !first_rows_are_full(first) && weight < HEAVIEST;) {
        const sheet_row *row;
        size_t start = packed->count;
        if (!sheet_next_row(t, from, &row))
            return false;
        if ((first->is_whole = !row))
            break;
        if (row->number <= skipped)
            continue;
        if (!pack_row(t, row, packed, &weight))
            return false;
        rules->zeros_are_stand_ins &= !has_calculated_value(row_at(packed, start));
        if (!add_first_row(t, rules, row_at(packed, start), first))
            return false;
    }
    return true;
}

/* The parser's cells are all missing before and after, so a row costs only the cells that it has.
 * Those beyond the plan's columns close ranks, for the same reason. */
static bool parse_row(parser *p, const packed_row *row)
{
    const column_plan *plan = &p->source->columns;
    const value_rules *rules = p->source->details;
    const sheet_cell *unknown = NULL;
    size_t count = plan->count;
    bool is_blank = true;
    if (!array_extend(p->task, &p->cells, count + row->count) ||
        !array_reserve(p->task, &p->unescaped, (size_t)row->count * VALUE_SIZE))
        return false;
    char *out = p->unescaped.items;
    for (const sheet_cell *c = row->cells; c < row->cells + row->count; c++, out += VALUE_SIZE)
        if (!is_uncalculated(rules, row, c)) {
            slice text = spell(rules, row, c, out);
            p->cells.items[c->column < plan->count ? c->column : count++].text = text;
            is_blank = is_blank && !slice_trim(text).size;
        } else if (!unknown && plan_uses(plan, c->column)) {
            unknown = c;
        }
    bool ok = true;
    if (unknown || !is_blank) {
        begin_row(p, row->number);
        ok = unknown ? bad_row(p,
                               "the formula in %s has no stored value; open the workbook in Excel "
                               "or LibreOffice, have it calculated, and save it",
                               reference_text(unknown->column, row->number).text)
                     : emit_sheet_row(p, p->cells.items, count);
    }
    for (size_t i = 0; i < row->count; i++) {
        p->cells.items[MIN(row->cells[i].column, plan->count)] = (cell){0};
        p->cells.items[plan->count + i] = (cell){0};
    }
    return ok;
}

bool parse_packed_rows(parser *p, const batch *b)
{
    p->cells.count = 0;
    for (size_t at = 0; at < b->bytes.count; at += row_at(&b->bytes, at)->size)
        if (!parse_row(p, row_at(&b->bytes, at)))
            return false;
    return true;
}
