#include "read/formats/csv_scan.h"

#include "read/source/text_file.h"

static bool is_padding(csv_dialect dialect, char c)
{
    return (c == ' ' || c == '\t') && c != dialect.delimiter;
}

static bool ends_field(csv_dialect dialect, char c)
{
    return c == dialect.delimiter || c == '\n' || c == '\r';
}

static const char *skip_padding(csv_dialect dialect, const char *at, const char *end)
{
    while (at < end && is_padding(dialect, *at))
        at++;
    return at;
}

/* The first quote after `open` that is not doubled, or NULL. */
static const char *closing_quote(const char *open, const char *end, bool *has_doubled)
{
    for (const char *at = open + 1; (at = memchr(at, *open, (size_t)(end - at))); at += 2) {
        if (at + 1 == end || at[1] != *open)
            return at;
        *has_doubled = true;
    }
    return NULL;
}

/* Returns what follows the field; after a fault, the end of the line where it opened. */
static const char *scan_quoted(csv_dialect dialect, const char *open, const char *end, cell *c,
                               csv_row *row)
{
    const char *close = closing_quote(open, end, &c->has_doubled_quotes);
    const char *after = close ? skip_padding(dialect, close + 1, end) : end;
    if (close && (after == end || ends_field(dialect, *after))) {
        c->text = slice_between(open + 1, close);
        return after;
    }
    after = scalar_kernels.find_line_end_or(open, end, '\n');
    row->fault = close && close < after ? CSV_TEXT_AFTER_QUOTE : CSV_OPEN_QUOTE;
    row->fault_at = open;
    *c = (cell){.text = slice_between(open, after)};
    return after;
}

void csv_next_row(csv_dialect dialect, const kernels *k, slice *rest, csv_row *row)
{
    const char *at = rest->data;
    const char *end = slice_end(*rest);
    row->count = row->filled_to = 0;
    row->fault = CSV_FINE;
    for (;; at++) {
        cell overflow;
        cell *c = row->count < row->capacity ? &row->cells[row->count] : &overflow;
        *c = (cell){0};
        const char *start = skip_padding(dialect, at, end);
        if (dialect.quote && start < end && *start == dialect.quote) {
            at = scan_quoted(dialect, start, end, c, row);
        } else {
            at = k->find_line_end_or(start, end, dialect.delimiter);
            c->text = slice_between(start, at);
        }
        row->count++;
        if (slice_trim(c->text).size)
            row->filled_to = row->count;
        if (at == end || *at != dialect.delimiter)
            break;
    }
    *rest = slice_between(at, end);
    *rest = slice_from(*rest, slice_starts(*rest, "\r\n") ? 2 : at < end);
}

static bool starts_field(csv_dialect dialect, const char *text, const char *at)
{
    while (at > text && is_padding(dialect, at[-1]))
        at--;
    return at == text || ends_field(dialect, at[-1]);
}

size_t csv_whole_rows_size(csv_dialect dialect, slice text)
{
    const char *end = slice_end(text);
    const char *rows_end = text.data;
    for (const char *at = text.data;;) {
        const char *open = dialect.quote ? memchr(at, dialect.quote, (size_t)(end - at)) : NULL;
        size_t lines = whole_lines_size(slice_between(at, open ? open + 1 : end));
        if (lines)
            rows_end = at + lines;
        if (!open)
            break;
        at = open + 1;
        if (!starts_field(dialect, text.data, open))
            continue;
        bool has_doubled;
        const char *close = closing_quote(open, end, &has_doubled);
        if (!close || (at = skip_padding(dialect, close + 1, end)) == end)
            break;
        if (!ends_field(dialect, *at))
            at = scalar_kernels.find_line_end_or(open, end, '\n');
    }
    return (size_t)(rows_end - text.data);
}

void csv_unescape(char quote, cell *c, char *out)
{
    slice rest = c->text;
    char *start = out;
    for (const char *found; (found = memchr(rest.data, quote, rest.size));) {
        size_t size = (size_t)(found - rest.data) + 1;
        out = mempcpy(out, rest.data, size);
        rest = slice_from(rest, size + 1);
    }
    *c = (cell){.text = slice_between(start, mempcpy(out, rest.data, rest.size))};
}

bool csv_next_filled_row(csv_dialect dialect, slice *rest, csv_row *row)
{
    while (rest->size) {
        csv_next_row(dialect, &scalar_kernels, rest, row);
        if (row->filled_to)
            return true;
    }
    return false;
}
