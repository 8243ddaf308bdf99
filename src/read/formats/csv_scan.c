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

static bool is_escaped(char escape, const char *start, const char *at)
{
    const char *run = at;
    while (run > start && run[-1] == escape)
        run--;
    return (at - run) % 2;
}

/* The first quote after `open` that is neither doubled nor escaped, or NULL. */
static const char *closing_quote(csv_dialect dialect, const char *open, const char *end,
                                 bool *has_escapes)
{
    for (const char *at = open + 1; (at = memchr(at, *open, (size_t)(end - at))); at++) {
        if (!dialect.escape || !is_escaped(dialect.escape, open + 1, at)) {
            if (at + 1 == end || at[1] != *open)
                return at;
            at++;
        }
        *has_escapes = true;
    }
    return NULL;
}

/* How far a field that opens with a quote may reach. */
static const char *field_limit(csv_dialect dialect, const char *open, const char *end)
{
    const char *limit = dialect.quoting == QUOTING_IF_NEEDED
                            ? memchr(open, dialect.delimiter, (size_t)(end - open))
                            : NULL;
    return limit ? limit : end;
}

/* Returns what follows the field; after a fault, the end of the line where it opened; or NULL if
 * the field is plain text after all. */
static const char *scan_quoted(csv_dialect dialect, const char *open, const char *end, cell *c,
                               csv_row *row)
{
    bool has_escapes = false;
    const char *close = closing_quote(dialect, open, field_limit(dialect, open, end), &has_escapes);
    const char *after = close ? skip_padding(dialect, close + 1, end) : end;
    if (close && (after == end || ends_field(dialect, *after))) {
        if (dialect.quoting == QUOTING_IF_NEEDED && !has_escapes &&
            scalar_kernels.find_line_end_or(open, close, '\n') == close)
            return NULL;
        *c = (cell){slice_between(open + 1, close), .is_quoted = true, .has_escapes = has_escapes};
        return after;
    }
    if (dialect.quoting != QUOTING_STRICT)
        return NULL;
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
    bool keeps_spaces = dialect.escape && !dialect.quote; /* as no quotes can protect them */
    for (;; at++) {
        cell overflow;
        cell *c = row->count < row->capacity ? &row->cells[row->count] : &overflow;
        const char *field = at;
        const char *start = skip_padding(dialect, at, end);
        bool opens_quote = dialect.quote && start < end && *start == dialect.quote;
        if (!opens_quote || !(at = scan_quoted(dialect, start, end, c, row))) {
            start = keeps_spaces ? field : start;
            at = k->find_line_end_or(start, end, dialect.delimiter);
            *c = (cell){.text = slice_between(start, at)};
        }
        if (dialect.escape && (c->is_quoted || !dialect.quote || dialect.quoting != QUOTING_STRICT))
            c->has_escapes |= slice_has(c->text, dialect.escape);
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
        const char *limit = field_limit(dialect, open, end);
        const char *close = closing_quote(dialect, open, limit, &(bool){false});
        const char *after = close ? skip_padding(dialect, close + 1, end) : limit;
        if (after == end)
            break;
        if (close && ends_field(dialect, *after))
            at = after;
        else if (dialect.quoting == QUOTING_STRICT)
            at = scalar_kernels.find_line_end_or(open, end, '\n');
    }
    return (size_t)(rows_end - text.data);
}

static char *undouble_quotes(char quote, slice rest, char *out)
{
    for (const char *found; (found = memchr(rest.data, quote, rest.size));) {
        size_t size = (size_t)(found - rest.data) + 1;
        out = copy_bytes(out, rest.data, size);
        rest = slice_from(rest, size + 1);
    }
    return copy_bytes(out, rest.data, rest.size);
}

/* What the two bytes at `at` stand for together, or NUL. */
static char escaped_character(csv_dialect dialect, bool is_quoted, const char *at)
{
    if (is_quoted && at[1] == dialect.quote && at[0] == dialect.quote)
        return at[1];
    if (at[0] != dialect.escape)
        return '\0';
    if (at[1] == dialect.escape || (is_quoted && at[1] == dialect.quote))
        return at[1];
    return (char)(is_quoted      ? 0
                  : at[1] == 't' ? '\t'
                  : at[1] == 'n' ? '\n'
                  : at[1] == 'r' ? '\r'
                                 : 0);
}

void csv_unescape(csv_dialect dialect, cell *c, char *out)
{
    if (!c->has_escapes)
        return;
    char *start = out;
    if (!dialect.escape)
        out = undouble_quotes(dialect.quote, c->text, out);
    for (size_t i = 0; dialect.escape && i < c->text.size; i++) {
        *out =
            (char)(i + 1 < c->text.size ? escaped_character(dialect, c->is_quoted, c->text.data + i)
                                        : 0);
        if (*out++)
            i++;
        else
            out[-1] = c->text.data[i];
    }
    c->text = slice_between(start, out);
    c->has_escapes = false;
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
