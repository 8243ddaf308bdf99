/* The formats `csv` and `tsv`: the header, and then the rows. csv_scan.h has the syntax. */
#include "base/unicode.h"
#include "read/diagnose/csv_guess.h"
#include "read/diagnose/survey.h"
#include "read/formats/csv_sample.h"
#include "read/formats/formula_guard.h"
#include "read/formats/text_source.h"
#include "read/table_plan.h"

#include <inttypes.h>

typedef struct csv_details {
    uint64_t last_line_seen; /* of the first rows */
    bool has_quotes;         /* in the first rows */
    bool has_bare_quotes;    /* there too, in a field that is not quoted */
    bool quotes_words[];     /* by column: then a bare NA is R's missing value */
} csv_details;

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
        s->first_line++;
    }
}

static bool choose_dialect(task *t, source *s, slice *head)
{
    const read_settings *o = s->settings;
    bool is_tsv = s->format == &tsv_format;
    s->dialect = (csv_dialect){o->delimiter,
                               (char)(o->has_quote ? o->quote
                                      : is_tsv     ? 0
                                                   : '"'),
                               o->escape, QUOTING_STRICT};
    take_separator_line(s, head);
    if (!s->dialect.delimiter && is_tsv)
        s->dialect.delimiter = '\t';
    if ((!s->dialect.delimiter && !choose_delimiter(t, s, *head)) ||
        (is_tsv && !o->has_quote && s->dialect.delimiter != '"' &&
         !choose_tsv_quoting(t, s, *head)))
        return false;
    if (s->dialect.escape == s->dialect.quote) /* as Spark's users say that quotes are doubled */
        s->dialect.escape = '\0';
    return (s->dialect.delimiter != s->dialect.quote &&
            s->dialect.delimiter != s->dialect.escape) ||
           fail_usage(t, "the separator and the %s are the same character",
                      s->dialect.delimiter == s->dialect.quote ? "quote" : "escape");
}

static bool is_bare_na(const cell *c)
{
    return c->text.size == 2 && !c->is_quoted && c->text.data[0] == 'N' && c->text.data[1] == 'A';
}

/* Takes off what a writer added: R's NA, and the apostrophe that keeps a spreadsheet from running
 * a cell as a formula. A text between two apostrophes is more likely in quotes. */
static void restore_cell(const source *s, size_t column, cell *c)
{
    if (is_bare_na(c) && ((const csv_details *)s->details)->quotes_words[column])
        c->text.size = 0;
    else if (c->text.size && c->text.data[0] == '\'' && s->format == &csv_format &&
             needs_formula_guard(c->text) && (c->is_quoted || !slice_ends(c->text, "'")))
        c->text = slice_from(c->text, 1);
}

static bool quotes_words(const csv_sample *sample, size_t column)
{
    bool has_quotes = false;
    for (size_t i = sample->header; i < sample->first.rows.count; i++) {
        cell c = cell_at(&sample->first.rows.items[i], column);
        has_quotes |= c.is_quoted;
        if (i > sample->header && !c.is_quoted && c.text.size && !is_bare_na(&c) &&
            !is_figure(c.text) && !slice_is_among(c.text, "TRUE FALSE"))
            return false;
    }
    return has_quotes;
}

static bool note_details(task *t, source *s, const csv_sample *sample)
{
    const first_rows *first = &sample->first;
    size_t width = widest_row(first);
    csv_details *details = s->details = allocate(t, 1, sizeof *details + width * sizeof(bool));
    if (!details)
        return false;
    details->last_line_seen = first->rows.items[first->rows.count - 1].place;
    for (size_t c = 0; c < width; c++)
        details->quotes_words[c] = quotes_words(sample, c);
    for (size_t i = sample->header + !s->settings->no_header; i < first->rows.count; i++)
        for (size_t c = 0; c < first->rows.items[i].count; c++) {
            cell *one = (cell *)&first->rows.items[i].cells[c];
            details->has_quotes |= one->is_quoted;
            details->has_bare_quotes |= !one->is_quoted && slice_has(one->text, '"');
            restore_cell(s, c, one);
        }
    return true;
}

/* Leaves the last of them in `row`. */
static slice without_rows(const source *s, slice head, size_t count, csv_row *row)
{
    *row = (csv_row){0};
    while (count-- && csv_next_filled_row(s->dialect, &head, row))
        ;
    return head;
}

static bool read_header(task *t, source *s, slice *head, const csv_sample *sample)
{
    const first_row *header = &sample->first.rows.items[sample->header];
    csv_row row;
    without_rows(s, *head, sample->header + 1, &row);
    if (row.count > MOST_COLUMNS)
        return fail_data(t, "%s has more than 65,536 columns", shown_path(s->name).text);
    size_t start = 0;
    bool ok = !row.fault || s->settings->no_header ||
              fail_data(t,
                        "%s, line %" PRIu64
                        ": a quote in the header is not closed at the end of its field",
                        shown_path(s->name).text, header->place);
    ok = ok && note_details(t, s, sample) && plan_sheet(t, s, &sample->first, &start);
    /* The wrong separator makes a table seem to have one column. */
    bool is_in_doubt = ok ? s->columns.text_is_only_column && !s->settings->has_no_header
                          : t->error.status == TERMSIFT_ERROR_DATA;
    read_settings *by_columns = s->proposal;
    bool has_better = false;
    s->proposal = NULL;
    if (is_in_doubt && !propose_dialect(t, s, *head, ok, &has_better))
        return false;
    if (has_better && !row.fault)
        return fail_data(t,
                         "%s: its first rows do not fit the separator '%s' and the quotes that it "
                         "was read with; see --delimiter, --quote and --escape",
                         shown_path(s->name).text, shown((slice){&s->dialect.delimiter, 1}).text);
    s->proposal = has_better ? s->proposal : by_columns;
    if (ok)
        *head = without_rows(s, *head, start, &row);
    return ok;
}

static bool csv_begin(task *t, source *s, slice *head)
{
    csv_sample sample;
    if (!choose_dialect(t, s, head) ||
        !csv_take_sample(t, s, s->dialect, *head, MOST_FIRST_ROWS, &sample))
        return false;
    bool ok = true;
    if (sample.first.rows.count)
        ok = read_header(t, s, head, &sample);
    else
        *head = slice_from(*head, head->size);
    first_rows_release(&sample.first);
    return ok;
}

static size_t whole_rows_size(const source *s, slice text)
{
    return csv_whole_rows_size(s->dialect, text);
}

static bool refuse_row(parser *p, const csv_row *row)
{
    if (row->fault)
        p->record_start = row->fault_at;
    if (row->fault == CSV_OPEN_QUOTE)
        return bad_row(p, "a quote opens here and never closes its field");
    if (row->fault == CSV_TEXT_AFTER_QUOTE)
        return bad_row(p, "text follows a closing quote; double the quotes within a quoted field, "
                          "or give --escape if backslashes come before them, or --quote none if "
                          "they are all ordinary text");
    size_t columns = p->source->columns.count;
    csv_dialect dialect = p->source->dialect;
    return bad_row(
        p, "this row has %s, where %s %zu; a field with '%s' in it needs quotes%s",
        counted(row->filled_to, "field").text,
        p->settings->no_header ? "most have" : "the header has", columns,
        shown((slice){&dialect.delimiter, 1}).text,
        dialect.quote && dialect.quoting != QUOTING_IF_NEEDED ? "" : ", and --quote to name them");
}

static bool lacks_used_field(const parser *p, const csv_row *row)
{
    const column_plan *plan = &p->source->columns;
    for (uint32_t c = (uint32_t)row->count; c < plan->count; c++)
        if (is_among(c, plan->text.items, plan->text.count) ||
            (p->label_use == LABELS_NEEDED && c == plan->label))
            return true;
    return false;
}

/* In a TSV file whose first rows have no quotes, this may start a field with a tab in it. */
static bool opens_quote(const source *s, const cell *c)
{
    return s->dialect.quoting == QUOTING_IF_NEEDED && !c->is_quoted &&
           slice_starts(c->text, "\"") && !((const csv_details *)s->details)->has_bare_quotes &&
           !slice_has(slice_from(c->text, 1), '"');
}

static bool is_blank(const parser *p, const csv_row *row, slice written)
{
    if (row->filled_to && (row->count > 1 || !row->capacity || utf8_trim(row->cells[0].text).size))
        return false;
    /* Quotes are how a writer tells an empty text from a blank line. */
    char quote = p->source->dialect.quote;
    return p->label_use == LABELS_NEEDED || !quote || !row->capacity || !slice_has(written, quote);
}

static bool take_row(parser *p, csv_row *row, slice written)
{
    const source *s = p->source;
    size_t columns = s->columns.count;
    if (is_blank(p, row, written))
        return true;
    begin_record(p, written.data);
    if (row->fault || row->filled_to > columns)
        return refuse_row(p, row);
    if (row->count < columns && lacks_used_field(p, row))
        note_record(p, NOTE_SHORT_ROW, 1);
    if (!array_reserve(p->task, &p->unescaped, written.size))
        return false;
    for (size_t i = 0; i < columns; i++) {
        cell *c = &row->cells[i];
        if (i >= row->count)
            *c = (cell){0};
        if (c->has_escapes)
            csv_unescape(s->dialect, c, p->unescaped.items + (c->text.data - written.data));
        if (opens_quote(s, c))
            note_record(p, NOTE_OPEN_QUOTE, 1);
        restore_cell(s, i, c);
    }
    return emit_sheet_row(p, row->cells, columns);
}

static bool parse_rows(parser *p, slice records)
{
    size_t columns = p->source->columns.count;
    uint64_t first_line = p->counted_line;
    if (!array_reserve(p->task, &p->cells, columns))
        return false;
    csv_row row = {.cells = p->cells.items, .capacity = columns};
    for (slice rest = records; rest.size;) {
        const char *start = rest.data;
        csv_next_row(p->source->dialect, p->kernels, &rest, &row);
        if (take_row(p, &row, slice_between(start, rest.data)))
            continue;
        const csv_details *details = p->source->details;
        uint32_t label = p->source->columns.label;
        if (details && (row.fault || row.filled_to > columns))
            propose_quoting(p, records,
                            (details->has_quotes && first_line > details->last_line_seen) ||
                                (label != NO_ID && details->quotes_words[label]));
        return false;
    }
    return true;
}

const format csv_format =
    TEXT_FORMAT("csv", ".csv", FORMAT_HAS_COLUMNS, csv_begin, whole_rows_size, .parse = parse_rows);
const format tsv_format = TEXT_FORMAT("tsv", ".tsv .tab", FORMAT_HAS_COLUMNS, csv_begin,
                                      whole_rows_size, .parse = parse_rows);
