#include "read/csv_header.h"

#include "base/options.h"
#include "base/unicode.h"
#include "base/wording.h"
#include "read/text_file.h"

#include <inttypes.h>

enum { SURVEYED_ROWS = 100, MOST_COLUMNS = 65536, MOST_TITLE_LINES = 30 };

static const char separators[] = ",;\t|";

/* How well a dialect suits the first rows. */
typedef struct fit {
    size_t wanted_names; /* in the first row */
    size_t first_width, usual_width;
    size_t rows, rows_of_first_width;
} fit;

static bool next_filled_row(csv_dialect dialect, slice *rest, csv_row *row)
{
    while (rest->size) {
        csv_next_row(dialect, &scalar_kernels, rest, row);
        if (row->filled_to)
            return true;
    }
    return false;
}

static size_t commonest(const size_t *widths, size_t count)
{
    size_t best = 0;
    for (size_t i = 0, most = 0; i < count; i++) {
        size_t times = 0;
        for (size_t j = 0; j < count; j++)
            times += widths[j] == widths[i];
        if (times > most || (times == most && widths[i] < best)) {
            most = times;
            best = widths[i];
        }
    }
    return best;
}

static fit measure_fit(const termsift_options *options, csv_dialect dialect, slice head,
                       csv_row *row)
{
    fit f = {0};
    size_t widths[SURVEYED_ROWS];
    while (f.rows < SURVEYED_ROWS && next_filled_row(dialect, &head, row)) {
        if (!f.rows) {
            f.first_width = row->count;
            for (size_t i = 0; i < MIN(row->count, row->room) && !options->no_header; i++)
                f.wanted_names += is_wanted_name(options, row->cells[i].text);
        } else if (row->fault == CSV_OPEN_QUOTE) { /* perhaps only the head ends here */
            break;
        }
        f.rows_of_first_width += row->count == f.first_width;
        widths[f.rows++] = row->count;
    }
    f.usual_width = commonest(widths, f.rows);
    return f;
}

/* Known names in the header count most; then the share of rows that are as wide as the first. */
static double merit(fit f)
{
    return f.first_width < 2
               ? 0
               : 2.0 * (double)f.wanted_names + (double)f.rows_of_first_width / (double)f.rows;
}

static bool choose_delimiter(task *t, source *s, slice head, csv_row *row)
{
    fit best = {0};
    char rival = 0;
    s->dialect.delimiter = separators[0];
    for (const char *c = separators; *c; c++) {
        fit f = measure_fit(t->job->options, (csv_dialect){*c, s->dialect.quote}, head, row);
        if (merit(f) > merit(best)) {
            best = f;
            s->dialect.delimiter = *c;
            rival = 0;
        } else if (merit(f) > 0 && merit(f) == merit(best) && f.rows_of_first_width == f.rows) {
            rival = *c;
        }
    }
    if (!rival)
        return true;
    set_error(t, TERMSIFT_ERROR_DATA,
              "%s: both '%s' and '%s' could be the separator; --delimiter says which",
              shown_path(s->name).text, shown((slice){&s->dialect.delimiter, 1}).text,
              shown((slice){&rival, 1}).text);
    suggest_options(t, "--delimiter '%s'", shown((slice){&rival, 1}).text);
    return false;
}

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
        cell name = t->job->options->no_header ? (cell){.text = slice_of("")} : row->cells[i];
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

static bool survey_rows(task *t, const source *s, slice rest, csv_row *row, column_survey *surveys)
{
    for (size_t i = 0; i < SURVEYED_ROWS && next_filled_row(s->dialect, &rest, row); i++)
        for (size_t c = 0; c < MIN(row->count, strings_count(&s->columns.names)); c++)
            if (!survey_value(t, &surveys[c], row->cells[c].text))
                return false;
    return true;
}

/* Suggests the options under which a line near the top is a header with known names. */
static bool suggest_other_header(task *t, const source *s, slice head, csv_row *row)
{
    const termsift_options *o = t->job->options;
    slice line;
    /* There is no use in names that were found already. */
    size_t found = measure_fit(o, s->dialect, head, row).wanted_names;
    for (uint64_t skipped = 0; skipped < MOST_TITLE_LINES && next_line(&head, &line); skipped++)
        for (const char *c = separators; *c; c++)
            for (int i = 0; i < 3; i++) {
                /* Without labels one name will do, unless the line may well be a document. */
                bool needs_two = s->columns.labels == LABELS_NEEDED ||
                                 (skipped && s->columns.text_is_only_column);
                size_t least = MAX(found + 1, needs_two ? 2 : 1);
                csv_dialect other = {*c, (char)(i ? "\"'"[i - 1] : s->dialect.quote)};
                bool is_new = skipped || other.delimiter != s->dialect.delimiter || i;
                if (!is_new || measure_fit(o, other, line, row).wanted_names < least)
                    continue;
                char lines[40] = "";
                char delimiter[24] = "";
                if (skipped)
                    snprintf(lines, sizeof lines, " --skip-lines %" PRIu64,
                             s->first_line - 1 + skipped);
                if (*c != s->dialect.delimiter && (s->format == &tsv_format || o->delimiter))
                    snprintf(delimiter, sizeof delimiter, " --delimiter '%.2s'",
                             shown((slice){c, 1}).text);
                char all[100];
                snprintf(all, sizeof all, "%s%s%s", lines, delimiter,
                         i == 0   ? ""
                         : i == 1 ? " --quote '\"'"
                                  : " --quote \"'\"");
                if (!all[0])
                    continue;
                suggest_options(t, "%s", all + 1);
                return true;
            }
    return false;
}

/* The first row's label recurs below it, or its text is far too long for a name. */
static bool header_looks_like_data(const column_plan *plan, const column_survey *surveys,
                                   uint32_t text, uint32_t label)
{
    if (text == NO_ID || (label == NO_ID && plan->labels == LABELS_NEEDED))
        return false;
    slice name = strings_at(&plan->names, text);
    size_t words = 0;
    for (slice rest = name, word; slice_next_word(&rest, &word);)
        words++;
    return words > 5 || name.size > 50 ||
           (label != NO_ID &&
            string_set_find(&surveys[label].values, strings_at(&plan->names, label)) != NO_ID &&
            string_set_find(&surveys[text].values, name) == NO_ID &&
            !(name.size == 1 && is_digit(name.data[0])));
}

/* Nothing but its place says that the first row is a header. */
static bool is_header_doubtful(const termsift_options *o, const column_plan *plan)
{
    if (plan->labels == LABELS_NEEDED || option_given(o, "no-header") ||
        is_wanted_name(o, strings_at(&plan->names, plan->text.items[0])) ||
        (plan->label != NO_ID && is_wanted_name(o, strings_at(&plan->names, plan->label))))
        return false;
    return (plan->id == NO_ID || !slice_is(strings_at(&plan->names, plan->id), "id")) &&
           (plan->count == 1 || strings_at(&plan->names, 0).size);
}

/* A title line or the wrong separator also makes a table seem to have one column. */
static bool check_only_column(task *t, const source *s, slice head, csv_row *row)
{
    if (!s->columns.text_is_only_column || option_given(t->job->options, "no-header"))
        return true;
    set_error(t, TERMSIFT_ERROR_DATA, "%s: cannot tell which column is the text (--text)",
              shown_path(s->name).text);
    if (suggest_other_header(t, s, head, row))
        return false;
    t->error.status = TERMSIFT_OK;
    return true;
}

static bool plan_or_suggest(task *t, source *s, slice head, slice rows, csv_row *row)
{
    const termsift_options *o = t->job->options;
    column_plan *plan = &s->columns;
    column_survey *surveys;
    if (!NEW(t, surveys, strings_count(&plan->names)) || !survey_rows(t, s, rows, row, surveys))
        return false;
    bool planned = plan_columns(t, s->name, NULL, plan);
    if (!planned &&
        (t->error.status != TERMSIFT_ERROR_DATA || suggest_other_header(t, s, head, row)))
        return false;
    if (planned && !check_only_column(t, s, head, row))
        return false;
    s->has_doubtful_header = planned && is_header_doubtful(o, plan);
    uint32_t text;
    uint32_t label;
    guess_columns(plan, surveys, &text, &label);
    bool lacks_header = !option_given(o, "no-header") &&
                        header_looks_like_data(plan, surveys, text, label) &&
                        !is_wanted_name(o, strings_at(&plan->names, text)) &&
                        (label == NO_ID || !is_wanted_name(o, strings_at(&plan->names, label)));
    if (!planned) {
        suggest_columns(t, plan, surveys, lacks_header ? "--no-header " : "");
    } else if (lacks_header) {
        set_error(t, TERMSIFT_ERROR_DATA,
                  "%s: its first row looks like a document, not a header; give --no-header, or "
                  "--no-header=false if it is one",
                  shown_path(s->name).text);
        suggest_options(t, "--no-header");
    }
    return planned && !lacks_header;
}

/* Under --no-header, a header would become a class called "label". */
static bool check_headerless(task *t, const source *s, slice rows, csv_row *row)
{
    const termsift_options *o = t->job->options;
    uint32_t text = s->columns.text.items[0];
    uint32_t label = s->columns.label;
    if (!o->no_header || !next_filled_row(s->dialect, &rows, row) || row->count <= text ||
        !is_wanted_name(o, row->cells[text].text))
        return true;
    bool has_second_name = false;
    for (size_t c = 0; c < MIN(row->count, row->room); c++)
        has_second_name |= label == NO_ID ? c != text && (is_wanted_name(o, row->cells[c].text) ||
                                                          slice_is(row->cells[c].text, "id"))
                                          : c == label && is_wanted_name(o, row->cells[c].text);
    if (!has_second_name)
        return true;
    set_error(t, TERMSIFT_ERROR_DATA,
              "%s: its first row is a header, but --no-header says it has none",
              shown_path(s->name).text);
    suggest_options(t, "--no-header=false");
    return false;
}

static bool read_header(task *t, source *s, slice *head, csv_row *row)
{
    const termsift_options *o = t->job->options;
    slice whole = *head;
    take_separator_line(s, head);
    if (!s->dialect.delimiter && s->format == &tsv_format)
        s->dialect.delimiter = '\t';
    if (!s->dialect.delimiter && !choose_delimiter(t, s, *head, row))
        return false;
    if (s->dialect.delimiter == s->dialect.quote)
        return fail_usage(t, "the separator and the quote are the same character");
    fit f = measure_fit(o, s->dialect, *head, row);
    slice rows = *head;
    if (!next_filled_row(s->dialect, &rows, row)) {
        *head = rows;
        return true;
    }
    size_t width = o->no_header ? f.usual_width : row->count;
    if (width > MOST_COLUMNS)
        return fail_data(t, "%s has more than 65,536 columns", shown_path(s->name).text);
    if (row->fault && !o->no_header) {
        set_error(t, TERMSIFT_ERROR_DATA,
                  "%s, line %" PRIu64
                  ": a quote in the header is not closed at the end of its field",
                  shown_path(s->name).text,
                  s->first_line + scalar_kernels.count_line_ends(
                                      whole.data, (size_t)(row->fault_at - whole.data)));
        suggest_other_header(t, s, whole, row);
        return false;
    }
    if (!o->no_header)
        *head = rows;
    return take_names(t, s, row, width) && plan_or_suggest(t, s, whole, *head, row) &&
           check_headerless(t, s, *head, row);
}

bool csv_begin(task *t, source *s, slice *head)
{
    const termsift_options *o = t->job->options;
    s->dialect.delimiter = o->delimiter;
    s->dialect.quote = (char)(option_given(o, "quote")   ? o->quote
                              : s->format == &csv_format ? '"'
                                                         : 0);
    csv_row row = {.room = MIN(head->size + 1, MOST_COLUMNS)};
    bool ok = NEW(t, row.cells, row.room) && read_header(t, s, head, &row);
    release(row.cells);
    return ok;
}
