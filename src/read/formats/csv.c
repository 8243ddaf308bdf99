/* The formats `csv` and `tsv`: the header, and then the rows. csv_scan.h has the syntax. */
#include "base/unicode.h"
#include "read/diagnose/csv_guess.h"
#include "read/formats/text_source.h"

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

static bool csv_begin(task *t, source *s, slice *head)
{
    const read_settings *o = s->settings;
    s->dialect.delimiter = o->delimiter;
    s->dialect.quote = (char)(o->has_quote ? o->quote : s->format == &csv_format ? '"' : 0);
    csv_row row = {.capacity = MIN(head->size + 1, MOST_COLUMNS)};
    bool ok = NEW(t, row.cells, row.capacity) && read_header(t, s, head, &row);
    release(row.cells);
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
                          "or give --quote none if they are all ordinary text");
    size_t columns = p->source->columns.count;
    return bad_row(p, "this row has %s, where %s %zu; a field with '%s' in it needs quotes%s",
                   counted(row->filled_to, "field").text,
                   p->settings->no_header ? "most have" : "the header has", columns,
                   shown((slice){&p->source->dialect.delimiter, 1}).text,
                   p->source->dialect.quote ? "" : ", and --quote to name them");
}

/* A table with one column is exempt, since a document may well be the word "text". */
static bool repeats_all_names(const column_plan *plan, const cell *cells)
{
    if (plan->count < 2 || !strings_at(&plan->names, plan->text.items[0]).size)
        return false;
    for (size_t c = 0; c < plan->count; c++)
        if (!cells[c].text.data ||
            !slice_equal(utf8_trim(cells[c].text), strings_at(&plan->names, c)))
            return false;
    return true;
}

/* Whether a row is the header again, as when files were concatenated. */
static bool repeats_header(const column_plan *plan, const cell *cells)
{
    if (plan->label == NO_ID)
        return repeats_all_names(plan, cells);
    uint32_t columns[] = {plan->label, plan->text.items[0]};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        slice name = strings_at(&plan->names, columns[i]);
        slice text = cells[columns[i]].text;
        if (!name.size || text.size > name.size + 8 || !text.data ||
            !memmem(text.data, text.size, name.data, name.size) ||
            !slice_equal(utf8_trim(text), name))
            return false;
    }
    return true;
}

static void note_oddities(parser *p, const csv_row *row)
{
    const column_plan *plan = &p->source->columns;
    uint32_t last_text = 0;
    for (size_t i = 0; i < plan->text.count; i++)
        last_text = MAX(last_text, plan->text.items[i]);
    if (row->count <= MAX(last_text, p->label_use == LABELS_NEEDED ? plan->label : 0))
        note_record(p, NOTE_SHORT_ROW, 1);
    for (uint32_t c = last_text + 1; c < row->filled_to && !p->settings->no_header; c++)
        if (!strings_at(&plan->names, c).size && slice_trim(row->cells[c].text).size &&
            c != plan->label && !plan_uses(plan, c)) {
            note_record(p, NOTE_UNNAMED_COLUMN, 1);
            return;
        }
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
    const column_plan *plan = &p->source->columns;
    if (is_blank(p, row, written))
        return true;
    for (size_t c = row->count; c < plan->count; c++)
        row->cells[c] = (cell){0};
    begin_record(p, written.data);
    if (row->fault || row->filled_to > plan->count)
        return refuse_row(p, row);
    if (repeats_header(plan, row->cells)) {
        p->records--;
        note_record(p, NOTE_REPEATED_HEADER, 1);
        return true;
    }
    note_oddities(p, row);
    if (!array_reserve(p->task, &p->unescaped, written.size))
        return false;
    for (cell *c = row->cells; c < row->cells + plan->count; c++)
        if (c->has_doubled_quotes)
            csv_unescape(p->source->dialect.quote, c,
                         p->unescaped.items + (c->text.data - written.data));
    return emit_row(p, row->cells);
}

static bool parse_rows(parser *p, slice records)
{
    size_t columns = p->source->columns.count;
    if (!array_reserve(p->task, &p->cells, columns))
        return false;
    csv_row row = {.cells = p->cells.items, .capacity = columns};
    while (records.size) {
        const char *start = records.data;
        csv_next_row(p->source->dialect, p->kernels, &records, &row);
        if (!take_row(p, &row, slice_between(start, records.data)))
            return false;
    }
    return true;
}

const format csv_format =
    TEXT_FORMAT("csv", ".csv", FORMAT_HAS_COLUMNS, csv_begin, whole_rows_size, .parse = parse_rows);
const format tsv_format = TEXT_FORMAT("tsv", ".tsv .tab", FORMAT_HAS_COLUMNS, csv_begin,
                                      whole_rows_size, .parse = parse_rows);
