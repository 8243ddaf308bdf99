#include "read/formats/xlsx/sheet.h"

#include "read/formats/xlsx/numbers.h"
#include "read/formats/xlsx/references.h"

#include <stdlib.h>

/* The depths of the elements. */
enum { ROWS = 2, ROW, CELL, VALUE };

static bool damaged_at(task *t, const sheet *s, const char *cause)
{
    char text[100];
    snprintf(text, sizeof text, "%s at or after row %u", cause, s->row.number);
    return xml_damaged(t, &s->xml, text);
}

static bool start_row(task *t, sheet *s)
{
    slice written = xml_attribute(&s->xml, "r");
    uint64_t number = (uint64_t)s->last_number + 1;
    s->row.number = s->last_number;
    if ((written.data && !parse_whole(written, &number)) || number <= s->last_number ||
        number > UINT32_MAX)
        return damaged_at(t, s, "rows are out of order");
    s->row.number = (uint32_t)number;
    s->row.cells.count = s->row.text.count = s->next_column = 0;
    s->is_numbered = written.data;
    s->is_filled = false;
    xml_enter(&s->xml);
    return true;
}

static bool place_cell(task *t, sheet *s, const char *reference)
{
    uint32_t column = s->next_column;
    uint32_t row = s->row.number;
    if ((reference && !parse_reference(slice_of(reference), &column, &row)) ||
        column < s->next_column)
        return damaged_at(t, s, "cells are out of order");
    if (column >= MOST_SHEET_COLUMNS)
        return fail_data(t, "%s, row %u: there are more than 16,384 columns, which is the limit",
                         shown_path(s->book->file->name).text, s->row.number);
    if (!s->is_numbered)
        s->row.number = MAX(s->row.number, row);
    s->cell.column = (uint16_t)column;
    s->next_column = column + 1;
    return true;
}

/* This is most of a sheet, so it goes through the attributes only once. */
static bool start_cell(task *t, sheet *s)
{
    const char *reference = NULL;
    const char *type = "n";
    uint64_t format = 0;
    for (const char **a = s->xml.attributes; *a; a += 2)
        if (is_named(*a, "r"))
            reference = a[1];
        else if (is_named(*a, "t"))
            type = a[1];
        else if (is_named(*a, "s"))
            parse_whole(slice_of(a[1]), &format);
    s->cell = (sheet_cell){.start = (uint32_t)s->row.text.count,
                           .type = is_named(type, "n")   ? CELL_NUMBER
                                   : is_named(type, "b") ? CELL_BOOLEAN
                                   : is_named(type, "d") ? CELL_DATE
                                                         : CELL_TEXT};
    if (format < s->book->styles.count)
        s->cell.style = s->book->styles.items[format];
    s->is_shared = is_named(type, "s");
    s->is_error = is_named(type, "e");
    s->has_value = false;
    xml_enter(&s->xml);
    return place_cell(t, s, reference);
}

static bool start_element(task *t, xml *x, const char *name)
{
    sheet *s = x->context;
    if (x->depth == CELL)
        return !is_named(name, "c") || start_cell(t, s);
    if (x->depth == ROW)
        return !is_named(name, "row") || start_row(t, s);
    if (x->depth == ROWS) {
        if (is_named(name, "sheetData"))
            xml_enter(x);
    } else if (x->depth > VALUE) {
        xml_take_runs(x, name, &s->row.text);
    } else if (is_named(name, "f")) {
        s->cell.is_formula = true;
    } else if (is_named(name, "is")) { /* it overrules a value beside it */
        s->row.text.count = s->cell.start;
        s->cell.type = CELL_TEXT;
        s->is_shared = false;
        s->has_value = true;
        xml_enter(x);
    } else if (is_named(name, "v") && !s->has_value) {
        s->has_value = true;
        xml_take_text(x, &s->row.text);
    }
    return true;
}

static bool end_cell(task *t, sheet *s)
{
    sheet_cell *c = &s->cell;
    slice value = slice_from(buffer_slice(&s->row.text), c->start);
    if (s->is_shared && value.size) {
        const string_list *strings = &s->book->strings->list;
        uint64_t index;
        if (!parse_whole(slice_trim(value), &index) || index >= strings_count(strings))
            return damaged_at(t, s, "a shared string is missing");
        value = strings_at(strings, index);
        c->shared = value.data;
        s->row.text.count = c->start;
    }
    c->size = (uint32_t)value.size;
    if (c->is_formula && !c->size && !(s->has_value && c->type == CELL_TEXT))
        c->type = CELL_UNCALCULATED;
    else if (!c->size || s->is_error)
        return true;
    s->is_filled = s->is_filled || c->type == CELL_UNCALCULATED || slice_trim(value).size;
    return array_push(t, &s->row.cells, *c);
}

static bool end_element(task *t, xml *x)
{
    sheet *s = x->context;
    if (x->depth == ROW) {
        s->last_number = s->row.number;
        if (s->is_filled)
            xml_pause(x);
    }
    x->is_done = x->depth == ROWS;
    return x->depth != CELL || end_cell(t, s);
}

static int by_column(const void *a, const void *b)
{
    return ((const sheet_cell *)a)->column - ((const sheet_cell *)b)->column;
}

/* Most sheets have no gap under a value, and so are never searched for merged cells. */
static bool fill_merged_cells(task *t, sheet *s)
{
    sheet_row *row = &s->row;
    size_t own = row->cells.count;
    for (size_t i = 0, next = 0; i < s->above.cells.count; i++) {
        sheet_cell c = s->above.cells.items[i];
        while (next < own && row->cells.items[next].column < c.column)
            next++;
        if ((next < own && row->cells.items[next].column == c.column) ||
            (s->merged.is_read && !s->merged.ranges.count) ||
            (s->plan && !plan_uses(s->plan, c.column)))
            continue;
        if (!s->merged.is_read && !merged_cells_read(t, &s->merged, s->book->file, s->path))
            return false;
        if (!are_merged(&s->merged, c.column, s->above.number, row->number))
            continue;
        slice value = written_value(&c, s->above.text.items);
        if (row->text.count + value.size > UINT32_MAX)
            return damaged_at(t, s, "merged cells are too large");
        c.start = (uint32_t)row->text.count;
        if ((!c.shared && !buffer_append(t, &row->text, value)) || !array_push(t, &row->cells, c))
            return false;
    }
    if (row->cells.count > own)
        qsort(row->cells.items, row->cells.count, sizeof(sheet_cell), by_column);
    return true;
}

bool sheet_next_row(task *t, sheet *s, const sheet_row **row)
{
    sheet_row spare = s->above;
    s->above = s->row;
    s->row = spare;
    *row = NULL;
    if (!array_reserve(t, &s->row.text, 1) || !xml_run(t, &s->xml))
        return false;
    if (s->xml.is_done)
        return true;
    *row = &s->row;
    return fill_merged_cells(t, s);
}

bool sheet_open(task *t, sheet *s, const workbook *book, size_t index)
{
    s->book = book;
    s->path = strings_at(&book->sheet_paths, index);
    s->xml = (xml){start_element, end_element, s, "reading", .is_done = !s->path.size};
    return !s->path.size ||
           (xml_open(t, &s->xml, book->file, s->path) &&
            (s->xml.part || fail_data(t, "%s: the workbook is damaged (the sheet '%s' is missing)",
                                      shown_path(book->file->name).text,
                                      shown(strings_at(&book->sheet_names, index)).text)));
}

void sheet_close(sheet *s)
{
    xml_close(&s->xml);
    array_release(&s->row.cells);
    array_release(&s->row.text);
    array_release(&s->above.cells);
    array_release(&s->above.text);
    array_release(&s->merged.ranges);
    *s = (sheet){0};
}
