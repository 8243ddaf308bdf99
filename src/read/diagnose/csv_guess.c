#include "read/diagnose/csv_guess.h"

#include "read/diagnose/column_guess.h"
#include "read/source/text_file.h"

#include <inttypes.h>

enum { SURVEYED_ROWS = 100, MOST_TITLE_LINES = 30 };

static const char separators[] = ",;\t|";

static bool fail_suggesting(task *t, const source *s, const char *problem, const char *options)
{
    set_error(t, TERMSIFT_ERROR_DATA, "%s: %s", shown_path(s->name).text, problem);
    suggest_options(t, "%s", options);
    return false;
}

/* How well a dialect suits the first rows. */
typedef struct fit {
    size_t wanted_names; /* in the first row */
    size_t first_width, usual_width;
    size_t rows, rows_of_first_width;
} fit;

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

static fit measure_fit(const read_settings *settings, csv_dialect dialect, slice head, csv_row *row)
{
    fit f = {0};
    size_t widths[SURVEYED_ROWS];
    while (f.rows < SURVEYED_ROWS && csv_next_filled_row(dialect, &head, row)) {
        if (!f.rows) {
            f.first_width = row->count;
            for (size_t i = 0; i < MIN(row->count, row->capacity) && !settings->no_header; i++)
                f.wanted_names += is_wanted_name(settings, row->cells[i].text);
        } else if (row->fault == CSV_OPEN_QUOTE) { /* the quote may close beyond `head` */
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

size_t usual_width(const source *s, slice head, csv_row *row)
{
    return measure_fit(s->settings, s->dialect, head, row).usual_width;
}

bool choose_delimiter(task *t, source *s, slice head, csv_row *row)
{
    fit best = {0};
    char rival = 0;
    s->dialect.delimiter = separators[0];
    for (const char *c = separators; *c; c++) {
        fit f = measure_fit(s->settings, (csv_dialect){*c, s->dialect.quote}, head, row);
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

/* Returns a survey for each column, or NULL on failure. */
static const column_survey *survey_rows(task *t, const source *s, slice rest, csv_row *row)
{
    column_survey *surveys;
    if (!NEW(t, surveys, s->columns.count))
        return NULL;
    for (size_t i = 0; i < SURVEYED_ROWS && csv_next_filled_row(s->dialect, &rest, row); i++)
        for (size_t c = 0; c < MIN(row->count, s->columns.count); c++)
            if (!survey_value(t, &surveys[c], row->cells[c].text))
                return NULL;
    return surveys;
}

phrase other_header_options(const source *s, slice head, csv_row *row)
{
    static const char *const quote_options[] = {"", "--quote '\"' ", "--quote \"'\" "};
    const read_settings *o = s->settings;
    slice line;
    /* Another reading is better only if it finds more known names than the present one. */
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
                    snprintf(lines, sizeof lines, "--skip-lines %" PRIu64 " ",
                             s->first_line - 1 + skipped);
                if (*c != s->dialect.delimiter && (s->format == &tsv_format || o->delimiter))
                    snprintf(delimiter, sizeof delimiter, "--delimiter '%.2s' ",
                             shown((slice){c, 1}).text);
                phrase all;
                snprintf(all.text, sizeof all.text, "%s%s%s", lines, delimiter, quote_options[i]);
                if (!all.text[0])
                    continue;
                all.text[strlen(all.text) - 1] = '\0';
                return all;
            }
    return (phrase){""};
}

/* Whether the first row is a document and not a header: its label recurs below it, or its text is
 * far too long for a column name. */
static bool lacks_header(const source *s, const column_survey *surveys)
{
    const column_plan *plan = &s->columns;
    uint32_t text;
    uint32_t label;
    guess_columns(plan, surveys, &text, &label);
    if (s->settings->has_no_header || text == NO_ID ||
        (label == NO_ID && plan->labels == LABELS_NEEDED))
        return false;
    slice name = strings_at(&plan->names, text);
    if (is_wanted_name(s->settings, name) ||
        (label != NO_ID && is_wanted_name(s->settings, strings_at(&plan->names, label))))
        return false;
    size_t words = 0;
    for (slice rest = name, word; slice_next_word(&rest, &word);)
        words++;
    return words > 5 || name.size > 50 ||
           (label != NO_ID &&
            string_set_find(&surveys[label].values, strings_at(&plan->names, label)) != NO_ID &&
            string_set_find(&surveys[text].values, name) == NO_ID &&
            !(name.size == 1 && is_digit(name.data[0])));
}

/* Whether the first row was taken for a header only because it comes first. */
static bool is_header_doubtful(const read_settings *o, const column_plan *plan)
{
    if (plan->labels == LABELS_NEEDED || o->has_no_header ||
        is_wanted_name(o, strings_at(&plan->names, plan->text.items[0])) ||
        (plan->label != NO_ID && is_wanted_name(o, strings_at(&plan->names, plan->label))))
        return false;
    return (plan->id == NO_ID || !slice_is(strings_at(&plan->names, plan->id), "id")) &&
           (plan->count == 1 || strings_at(&plan->names, 0).size);
}

void advise_on_columns(task *t, const source *s, slice head, slice rows, csv_row *row)
{
    phrase other = other_header_options(s, head, row);
    const column_survey *surveys;
    if (other.text[0])
        suggest_options(t, "%s", other.text);
    else if ((surveys = survey_rows(t, s, rows, row)))
        suggest_columns(t, &s->columns, surveys, lacks_header(s, surveys) ? "--no-header " : "");
}

/* Under --no-header, a header would become a class called "label". */
static bool check_headerless(task *t, const source *s, slice rows, csv_row *row)
{
    const read_settings *o = s->settings;
    uint32_t text = s->columns.text.items[0];
    uint32_t label = s->columns.label;
    if (!o->no_header || !csv_next_filled_row(s->dialect, &rows, row) || row->count <= text ||
        !is_wanted_name(o, row->cells[text].text))
        return true;
    bool has_second_name = false;
    for (size_t c = 0; c < MIN(row->count, row->capacity); c++)
        has_second_name |= label == NO_ID ? c != text && (is_wanted_name(o, row->cells[c].text) ||
                                                          slice_is(row->cells[c].text, "id"))
                                          : c == label && is_wanted_name(o, row->cells[c].text);
    return !has_second_name ||
           fail_suggesting(t, s, "its first row is a header, but --no-header says it has none",
                           "--no-header=false");
}

bool check_header(task *t, source *s, slice head, slice rows, csv_row *row)
{
    /* A title line or the wrong separator also makes a table seem to have one column. */
    phrase other = s->columns.text_is_only_column && !s->settings->has_no_header
                       ? other_header_options(s, head, row)
                       : (phrase){""};
    if (other.text[0])
        return fail_suggesting(t, s, "cannot tell which column is the text (--text)", other.text);
    const column_survey *surveys = survey_rows(t, s, rows, row);
    if (!surveys)
        return false;
    if (lacks_header(s, surveys))
        return fail_suggesting(
            t, s,
            "its first row looks like a document, not a header; give --no-header, or "
            "--no-header=false if it is one",
            "--no-header");
    s->doubt = NOTE_DOUBTFUL_HEADER;
    slice text_name = strings_at(&s->columns.names, s->columns.text.items[0]);
    return check_headerless(t, s, rows, row) &&
           (!is_header_doubtful(s->settings, &s->columns) ||
            buffer_print(t, &s->doubt_place, "%.180s, with the column %.80s",
                         shown_path(s->name).text, shown(text_name).text));
}
