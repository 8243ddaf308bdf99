#include "read/formats/csv_header.h"

#include "base/unicode.h"
#include "read/diagnose/csv_guess.h"
#include "read/source/text_file.h"

#include <inttypes.h>

enum { MOST_COLUMNS = 65536 };

/* Excel may write, and always obeys, a first line such as sep=; */
static void take_separator_line(source *s, slice *head)
{
    slice rest = *head;
    slice line;
    if (!next_line(&rest, &line))
        return;
    if (slice_starts(line, "\"") && slice_ends(line, "\"") && line.size > 1)
        line = (slice){line.data + 1, line.size - 2};
    if (line.size == 5 && slice_is((slice){line.data, 4}, "sep=") && line.data[4]) {
        if (!s->dialect.delimiter)
            s->dialect.delimiter = line.data[4];
        *head = rest;
    }
}

static bool take_names(task *t, source *s, csv_row *row, size_t width)
{
    buffer unescaped = {0};
    for (size_t i = 0; i < width; i++) {
        cell name = s->settings->no_header ? (cell){.text = slice_of("")} : row->cells[i];
        if (name.has_doubled_quotes) {
            if (!array_reserve(t, &unescaped, name.text.size))
                return false;
            csv_unescape(s->dialect.quote, &name, unescaped.items);
        }
        if (!strings_add(t, &s->columns.names, utf8_trim(name.text)))
            return false;
    }
    return true;
}

static bool read_header(task *t, source *s, slice *head, csv_row *row)
{
    const read_settings *o = s->settings;
    slice whole = *head;
    take_separator_line(s, head);
    if (!s->dialect.delimiter && s->format == &tsv_format)
        s->dialect.delimiter = '\t';
    if (!s->dialect.delimiter && !choose_delimiter(t, s, *head, row))
        return false;
    if (s->dialect.delimiter == s->dialect.quote)
        return fail_usage(t, "the separator and the quote are the same character");
    slice rows = *head;
    if (!csv_next_filled_row(s->dialect, &rows, row)) {
        *head = rows;
        return true;
    }
    size_t width = o->no_header ? usual_width(s, *head, row) : row->count;
    if (width > MOST_COLUMNS)
        return fail_data(t, "%s has more than 65,536 columns", shown_path(s->name).text);
    if (row->fault && !o->no_header) {
        set_error(t, TERMSIFT_ERROR_DATA,
                  "%s, line %" PRIu64
                  ": a quote in the header is not closed at the end of its field",
                  shown_path(s->name).text,
                  s->first_line + scalar_kernels.count_line_ends(
                                      whole.data, (size_t)(row->fault_at - whole.data)));
        suggest_options(t, "%s", other_header_options(s, whole, row).text);
        return false;
    }
    if (!o->no_header)
        *head = rows;
    if (!take_names(t, s, row, width))
        return false;
    if (plan_columns(t, s->name, NULL, &s->columns))
        return check_header(t, s, whole, *head, row);
    if (t->error.status == TERMSIFT_ERROR_DATA)
        advise_on_columns(t, s, whole, *head, row);
    return false;
}

bool csv_begin(task *t, source *s, slice *head)
{
    const read_settings *o = s->settings;
    s->dialect.delimiter = o->delimiter;
    s->dialect.quote = (char)(o->has_quote ? o->quote : s->format == &csv_format ? '"' : 0);
    csv_row row = {.room = MIN(head->size + 1, MOST_COLUMNS)};
    bool ok = NEW(t, row.cells, row.room) && read_header(t, s, head, &row);
    release(row.cells);
    return ok;
}
