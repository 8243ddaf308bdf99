#include "read/table_plan.h"

#include "base/unicode.h"
#include "read/parser.h"

bool finish_plan(task *t, source *s, bool is_planned, const first_rows *first)
{
    (void)t, (void)s, (void)first;
    return is_planned;
}

bool plan_sheet(task *t, source *s, const first_rows *first, size_t *start)
{
    const first_row *header = first->rows.items;
    *start = !s->settings->no_header;
    for (size_t i = 0; i < header->count; i++)
        if (!strings_add(t, &s->columns.names,
                         *start && header->cells[i].text.data ? utf8_trim(header->cells[i].text)
                                                              : slice_of("")))
            return false;
    return plan_columns(t, s->name, NULL, &s->columns);
}

bool emit_sheet_row(parser *p, const cell *cells, size_t count)
{
    (void)count;
    return emit_row(p, cells);
}
