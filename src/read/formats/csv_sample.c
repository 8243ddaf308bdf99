#include "read/formats/csv_sample.h"

#include "read/diagnose/header_guess.h"

/* R's write.table names no column for the row names, so its header is one cell short. */
static bool name_row_names(task *t, first_rows *first)
{
    first_row *header = first->rows.items;
    if (first->rows.count < 2 || header->count > MOST_COLUMNS)
        return true;
    for (size_t c = 0; c < header->count; c++)
        if (!header->cells[c].is_quoted)
            return true;
    for (const first_row *row = header + 1; row < header + first->rows.count; row++)
        if (row->count != header->count + 1 || !row->cells->is_quoted ||
            !row->cells[header->count].text.size)
            return true;
    cell *cells;
    if (!NEW(t, cells, header->count + 1))
        return false;
    cells[0].text = slice_of("");
    memcpy(cells + 1, header->cells, header->count * sizeof *cells);
    bool ok = first_rows_add(t, first, cells, header->count + 1, header->place);
    release(cells);
    if (ok) {
        release((void *)first->rows.items[0].cells);
        first->rows.items[0] = first->rows.items[--first->rows.count];
    }
    return ok;
}

static bool take_rows(task *t, const source *s, csv_dialect dialect, slice head, size_t most_rows,
                      csv_row *row, csv_sample *sample)
{
    buffer unescaped = {0};
    first_rows *first = &sample->first;
    bool is_short = head.size < BATCH_SIZE / 2 && !s->is_live; /* so it is the whole file */
    bool ok = true;
    uint64_t line = s->first_line;
    while (ok && head.size && first->rows.count < most_rows && !first_rows_are_full(first)) {
        const char *start = head.data;
        csv_next_row(dialect, t->job->kernels, &head, row);
        slice written = slice_between(start, head.data);
        if (row->fault == CSV_OPEN_QUOTE && !is_short && first->rows.count &&
            !slice_has(head, dialect.quote))
            break; /* it may close beyond the head */
        size_t count = MIN(row->count, row->capacity);
        ok = array_reserve(t, &unescaped, written.size);
        for (size_t c = 0; ok && c < count; c++)
            csv_unescape(dialect, &row->cells[c],
                         unescaped.items + (row->cells[c].text.data - start));
        ok = ok && (!row->filled_to || first_rows_add(t, first, row->cells, count, line));
        sample->faults += row->fault != CSV_FINE;
        line += t->job->kernels->count_line_ends(written.data, written.size);
    }
    first->is_whole = is_short && !head.size;
    array_release(&unescaped);
    return ok;
}

bool csv_take_sample(task *t, const source *s, csv_dialect dialect, slice head, size_t most_rows,
                     csv_sample *sample)
{
    *sample = (csv_sample){0};
    ARRAY(cell) cells = {0};
    csv_row row = {.capacity = MIN(head.size, MOST_COLUMNS) + 1};
    bool ok = array_reserve(t, &cells, row.capacity);
    row.cells = cells.items;
    ok = ok && take_rows(t, s, dialect, head, most_rows, &row, sample);
    array_release(&cells);
    if (!ok || s->settings->no_header)
        return ok;
    if (!name_row_names(t, &sample->first))
        return false;
    sample->header = find_header(s->settings, &sample->first);
    return true;
}
