#include "read/diagnose/csv_guess.h"

#include "read/diagnose/header_guess.h"
#include "read/diagnose/survey.h"
#include "read/formats/csv_sample.h"
#include "read/parser.h"

enum { SURVEYED_ROWS = 100 };

static const char separators[] = ",;\t|";

/* How well a dialect suits the first rows. */
typedef struct fit {
    size_t names, width; /* of the header */
    size_t rows, rows_of_width, faults;
    size_t usual_width, rows_of_usual_width;
    size_t stray_quotes;              /* unquoted cells that start with either kind of quote */
    size_t quoted_cells, bare_quotes; /* the latter: unquoted cells with the dialect's quote */
    bool has_quoted_column;
} fit;

static bool has_quoted_column(const first_rows *f, const first_row *header)
{
    for (size_t c = 0; c < header->count; c++) {
        size_t quoted = 0;
        for (const first_row *row = header + 1; row < f->rows.items + f->rows.count; row++)
            quoted += cell_at(row, c).is_quoted;
        if (quoted > 1 ? quoted + 1 == f->rows.count
                       : header->cells[c].is_quoted && word_count(header->cells[c].text) < 3)
            return true;
    }
    return false;
}

static void count_quotes(const first_row *row, char quote, fit *f)
{
    for (const cell *c = row->cells; c < row->cells + row->count; c++) {
        f->quoted_cells += c->is_quoted;
        f->bare_quotes += !c->is_quoted && slice_has(c->text, quote);
        f->stray_quotes +=
            !c->is_quoted && c->text.size > 1 && slice_has(slice_of("\"'"), c->text.data[0]);
    }
}

static bool measure_fit(task *t, const source *s, csv_dialect dialect, slice head, fit *f)
{
    csv_sample sample;
    if (!csv_take_sample(t, s, dialect, head, SURVEYED_ROWS, &sample))
        return false;
    const first_rows *first = &sample.first;
    *f = (fit){
        .rows = first->rows.count, .faults = sample.faults, .usual_width = usual_width(first)};
    if (f->rows) {
        const first_row *header = &first->rows.items[sample.header];
        f->names = s->settings->no_header ? 0 : count_names(s->settings, header);
        f->width = header->count;
        f->has_quoted_column = has_quoted_column(first, header);
    }
    for (size_t i = 0; i < f->rows; i++) {
        f->rows_of_width += first->rows.items[i].count == f->width;
        f->rows_of_usual_width += first->rows.items[i].count == f->usual_width;
        count_quotes(&first->rows.items[i], dialect.quote, f);
    }
    first_rows_release(&sample.first);
    return true;
}

/* Known names in the header count most; then the share of rows that are as wide as it. */
static double merit(fit f)
{
    return f.width < 2 ? 0 : 2.0 * (double)f.names + (double)f.rows_of_width / (double)f.rows;
}

bool choose_delimiter(task *t, source *s, slice head)
{
    fit best = {0};
    char rival = 0;
    csv_dialect dialect = s->dialect;
    s->dialect.delimiter = separators[0];
    for (const char *c = separators; *c; c++) {
        fit f = {0};
        dialect.delimiter = *c;
        if (slice_has(head, *c) && !measure_fit(t, s, dialect, head, &f))
            return false;
        if (merit(f) > merit(best)) {
            best = f;
            s->dialect.delimiter = *c;
            rival = 0;
        } else if (merit(f) > 0 && merit(f) == merit(best) && f.rows_of_width == f.rows) {
            rival = *c;
        }
    }
    if (!rival)
        return true;
    set_error(t, TERMSIFT_ERROR_DATA,
              "%s: both '%s' and '%s' could be the separator; --delimiter says which",
              shown_path(s->name).text, shown((slice){&s->dialect.delimiter, 1}).text,
              shown((slice){&rival, 1}).text);
    if (propose(t, s)) /* a comma is the likelier to be part of the text */
        s->proposal->delimiter = rival;
    return false;
}

static bool is_our_table(slice head)
{
    static const char *const headers[] = {"document\tlabel\tprobability", "document\tlabel\ttext",
                                          "rank\tdocument\tscore\tpassage", "class\trank\tterm\t"};
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        if (slice_starts(head, headers[i]))
            return true;
    return false;
}

bool choose_tsv_quoting(task *t, source *s, slice head)
{
    csv_dialect plain = s->dialect;
    csv_dialect if_needed = {plain.delimiter, '"', plain.escape, QUOTING_IF_NEEDED};
    csv_dialect lenient = {plain.delimiter, '"', plain.escape, QUOTING_LENIENT};
    if (is_our_table(head)) {
        s->dialect.escape = '\\';
        return true;
    }
    fit without;
    fit with;
    fit where_needed;
    if (!measure_fit(t, s, plain, head, &without) || !measure_fit(t, s, lenient, head, &with) ||
        !measure_fit(t, s, if_needed, head, &where_needed))
        return false;
    /* A program that quotes one field for its quotes does so to all. */
    if (with.has_quoted_column || (where_needed.quoted_cells && !where_needed.bare_quotes) ||
        with.rows - with.rows_of_width < without.rows - without.rows_of_width)
        s->dialect = lenient;
    else if (without.width > 1 && !s->is_live) /* there a stray quote would hold its row back */
        s->dialect = if_needed;
    return true;
}

/* For advice the header may be a title or a document, so the usual width counts instead. */
static double merit_as_advice(fit f)
{
    if (f.usual_width < 2 && f.width < 2)
        return 0;
    double good = (double)(f.usual_width > 1 ? f.rows_of_usual_width : 0) - (double)f.faults -
                  0.01 * (double)f.stray_quotes;
    return 2.0 * (double)f.names + good / (double)f.rows;
}

static void set_quoting(read_settings *proposal, csv_dialect now, csv_dialect better)
{
    proposal->escape = better.escape;
    if (better.quote != now.quote || better.quoting != now.quoting) {
        proposal->has_quote = true;
        proposal->quote = better.quote;
    }
}

/* The other ways of quoting, the likeliest first. Number 0 is the present one. */
enum { QUOTINGS = 6 };
static csv_dialect with_quoting(csv_dialect dialect, int number)
{
    static const char quotes[QUOTINGS] = {0, 0, '"', 0, '\'', '\''};
    if (number > 1)
        dialect = (csv_dialect){dialect.delimiter, quotes[number], dialect.escape, QUOTING_STRICT};
    if (number == 1 || number == 5)
        dialect.escape = '\\';
    return dialect;
}

bool propose_dialect(task *t, source *s, slice head, bool needs_names, bool *is_proposed)
{
    fit f;
    if (!measure_fit(t, s, s->dialect, head, &f))
        return false;
    double most = merit_as_advice(f);
    csv_dialect best = s->dialect;
    *is_proposed = false;
    for (const char *c = slice_starts(head, "\"") ? ",;\t|^~@ " : ",;\t|^~@"; *c; c++)
        for (int number = 0; number < QUOTINGS && slice_has(head, *c); number++) {
            csv_dialect other = with_quoting(s->dialect, number);
            other.delimiter = *c;
            if (!measure_fit(t, s, other, head, &f))
                return false;
            /* Commas are in most rows of prose, so they must be in nearly all to be separators. */
            if (merit_as_advice(f) > most &&
                (f.names || (!needs_names && 10 * f.rows_of_usual_width >= 9 * f.rows))) {
                most = merit_as_advice(f);
                best = other;
                *is_proposed = true;
            }
        }
    if (!*is_proposed || !propose(t, s))
        return !*is_proposed;
    if (best.delimiter != s->dialect.delimiter || best.quote != s->dialect.quote)
        s->proposal->delimiter = best.delimiter;
    set_quoting(s->proposal, s->dialect, best);
    return true;
}

/* The rows were cut off by another dialect, so the last may lack its closing quote. */
static bool are_all_good(csv_dialect dialect, slice rows, size_t columns)
{
    bool may_be_cut = rows.size > BATCH_SIZE / 2;
    for (csv_row row = {0}; csv_next_filled_row(dialect, &rows, &row);)
        if (row.fault || row.filled_to > columns || row.count < columns)
            return may_be_cut && row.fault == CSV_OPEN_QUOTE && rows.size < BATCH_SIZE / 8;
    return true;
}

void propose_quoting(parser *p, slice rows, bool keeps_quote)
{
    const source *s = p->source;
    for (int number = 1; number < QUOTINGS && !p->has_proposal; number++) {
        csv_dialect other = with_quoting(s->dialect, number);
        p->has_proposal = (!keeps_quote || other.quote == s->dialect.quote) &&
                          are_all_good(other, rows, s->columns.count);
        p->proposal = *s->settings;
        set_quoting(&p->proposal, s->dialect, other);
    }
}
