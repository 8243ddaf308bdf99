#include "read/table_plan.h"

#include "base/unicode.h"
#include "read/diagnose/column_guess.h"
#include "read/diagnose/header_guess.h"
#include "read/diagnose/survey.h"
#include "read/label_form.h"
#include "read/parser.h"

#include <inttypes.h>

bool finish_plan(task *t, source *s, bool is_planned, const first_rows *first)
{
    column_plan *plan = &s->columns;
    bool lacks_column = !plan->text.count || plan->label_is_in_doubt;
    if (is_planned && (lacks_column = has_misleading_text_name(plan, first))) {
        is_planned = false;
        set_error(t, TERMSIFT_ERROR_DATA,
                  "%s: the column '%s' has a usual name for the text, but holds no words; name the "
                  "text with --text",
                  shown_path(s->name).text, column_title(plan, plan->text.items[0]).text);
    }
    if (!is_planned) {
        if (t->error.status == TERMSIFT_ERROR_DATA && lacks_column)
            propose_columns(t, s, first);
        return false;
    }
    if (!settle_label_form(t, s->name, first, plan))
        return false;
    const char *form = plan->form.list_width           ? " as lists of 0 and 1"
                       : plan->form.has_unquoted_lists ? " as lists"
                                                       : "";
    return buffer_print(t, &plan->description, "%s", form) &&
           (!plan->lacking.count ||
            note_source(t, s, NOTE_LACKING_COLUMN, 1, "%.180s, without %.120s",
                        shown_path(s->name).text, plan->lacking.items));
}

bool note_instants(task *t, source *s, uint32_t column)
{
    const column_plan *plan = &s->columns;
    const class_choice *choice = s->settings->choice;
    bool matters = choice && choice_reads_dates(choice) && plan->labels != LABELS_IGNORED &&
                   is_among(column, plan->label_columns.items, plan->label_columns.count);
    for (size_t i = 0; i < plan->where.count; i++) {
        const value_range *r = &plan->where.items[i].range;
        const ordered_value *bound = r->low.text.size ? &r->low : &r->high;
        matters |= plan->where.items[i].column == column && bound->date_status == DATE_IS_READ &&
                   !bound->date.has_zone;
    }
    return !matters || note_source(t, s, NOTE_INSTANTS, 1, "%.180s, column %.80s",
                                   shown_path(s->name).text, column_title(plan, column).text);
}

static const char *row_noun(const source *s)
{
    return s->format->traits & FORMAT_COUNTS_ROWS ? "row" : "line";
}

static bool note_rows(task *t, source *s, note_kind kind, const first_row *row, size_t count)
{
    return !count || note_source(t, s, kind, count, "%.280s, %s %" PRIu64, shown_path(s->name).text,
                                 row_noun(s), row->place);
}

static bool propose_no_header(task *t, source *s, bool no_header)
{
    if (propose(t, s)) {
        s->proposal->has_no_header = true;
        s->proposal->no_header = no_header;
    }
    return false;
}

/* Whether the first row was taken for a header only because it comes first. */
static bool is_header_doubtful(const source *s, const first_row *header)
{
    return s->columns.labels != LABELS_NEEDED && !s->settings->has_no_header &&
           !count_names(s->settings, header) &&
           (header->count == 1 || trimmed_cell(header, 0).size);
}

/* Fails if the plan would make a document of the header, or the reverse. */
static bool check_header(task *t, source *s, const first_row *top, const first_rows *below)
{
    const read_settings *o = s->settings;
    const column_plan *plan = &s->columns;
    if (plan->has_guess)
        return true;
    slice text = trimmed_cell(top, plan->text.items[0]);
    if (o->no_header) {
        bool is_header = is_wanted_name(o, text) &&
                         (plan->label == NO_ID ? count_names(o, top) > 1
                                               : is_wanted_name(o, trimmed_cell(top, plan->label)));
        if (is_header)
            set_error(t, TERMSIFT_ERROR_DATA,
                      "%s: its first row is a header, but --no-header says it has none",
                      shown_path(s->name).text);
        return !is_header || propose_no_header(t, s, false);
    }
    if (!o->has_no_header && looks_like_document(o, top, below)) {
        set_error(t, TERMSIFT_ERROR_DATA,
                  "%s: its first row looks like a document, not a header; give --no-header, or "
                  "--no-header=false if it is one",
                  shown_path(s->name).text);
        return propose_no_header(t, s, true);
    }
    if (plan->label != NO_ID && plan->labels != LABELS_IGNORED && !o->has_no_header &&
        may_be_description(below, plan->label))
        return note_rows(t, s, NOTE_DOUBTFUL_DOCUMENT, below->rows.items, 1);
    return !is_header_doubtful(s, top) ||
           note_source(t, s, NOTE_DOUBTFUL_HEADER, 1, "%.180s, with the column %.80s",
                       shown_path(s->name).text, shown(text).text);
}

/* After plan_columns has failed: whether the cause may be the header, and a cure is proposed. */
static bool blame_header(task *t, source *s, const first_rows *table, const first_rows *below)
{
    const read_settings *o = s->settings;
    if (t->error.status != TERMSIFT_ERROR_DATA)
        return false;
    const first_row *start = &table->rows.items[find_likely_start(o, table)];
    if (start != table->rows.items) {
        extend_error(t, "; the table may start at %s %" PRIu64 " (--skip-lines)", row_noun(s),
                     start->place);
        if (propose(t, s))
            s->proposal->skip_lines = start->place - 1;
        return true;
    }
    if (o->has_no_header || !looks_like_document(o, start, below))
        return false;
    extend_error(t, "; its first row looks like a document (--no-header)");
    if (propose(t, s) && s->notes.count) /* --no-header would keep the titles */
        s->proposal->skip_lines = start->place - 1;
    return !propose_no_header(t, s, true);
}

/* A workbook of `suggest` has its header even beside files that have none. */
static bool starts_as_suggested(const first_rows *first)
{
    for (size_t c = 0; c < COUNT_OF(workbook_sheet_names); c++)
        if (!first->rows.count ||
            !slice_is(trimmed_cell(first->rows.items, c), workbook_sheet_names[c]))
            return false;
    return true;
}

bool plan_sheet(task *t, source *s, const first_rows *first, size_t *start)
{
    bool has_header = !s->settings->no_header || starts_as_suggested(first);
    size_t titles = has_header ? find_header(s->settings, first) : 0;
    first_rows table = first_rows_from(first, titles);
    const first_row *top = table.rows.items;
    size_t width = has_header                               ? top->count
                   : s->format->traits & FORMAT_COUNTS_ROWS ? widest_row(first)
                                                            : usual_width(first);
    for (size_t c = 0; c < width; c++)
        if (!strings_add(t, &s->columns.names, has_header ? trimmed_cell(top, c) : slice_of("")))
            return false;
    first_rows below = first_rows_from(&table, has_header);
    /* Without labels a row of questions is too like a document, and does no harm as one. */
    size_t descriptions = has_header && !s->settings->has_no_header
                              ? count_descriptions(&below, s->columns.labels == LABELS_NEEDED)
                              : 0;
    if (!note_rows(t, s, NOTE_TITLE, first->rows.items, titles) ||
        !note_rows(t, s, NOTE_DESCRIPTION, below.rows.items, descriptions))
        return false;
    below = first_rows_from(&below, descriptions);
    *start = titles + has_header + descriptions;
    bool is_planned = plan_columns(t, s->name, NULL, &s->columns);
    if (is_planned ? !check_header(t, s, top, &below) : blame_header(t, s, &table, &below))
        return false;
    return finish_plan(t, s, is_planned, &below);
}

/* A table with one column is exempt, since a document may well be the word "text". */
static bool repeats_all_names(const column_plan *plan, const cell *cells)
{
    if (plan->count < 2 || !strings_at(&plan->names, plan->text.items[0]).size)
        return false;
    for (size_t c = 0; c < plan->count; c++)
        if (!slice_equal(cells[c].text.data ? utf8_trim(cells[c].text) : slice_of(""),
                         strings_at(&plan->names, c)))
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

/* A text with a separator in it may have spilled into the columns after it. */
static bool has_unnamed_text(const column_plan *plan, const cell *cells, size_t count)
{
    uint32_t last_text = 0;
    for (size_t i = 0; i < plan->text.count; i++)
        last_text = MAX(last_text, plan->text.items[i]);
    for (uint32_t c = last_text + 1; c < count; c++)
        if ((c >= plan->count || !strings_at(&plan->names, c).size) &&
            slice_trim(cells[c].text).size && c != plan->label && !plan_uses(plan, c))
            return true;
    return false;
}

bool emit_sheet_row(parser *p, const cell *cells, size_t count)
{
    const column_plan *plan = &p->source->columns;
    if (repeats_header(plan, cells)) {
        p->records--;
        note_record(p, NOTE_REPEATED_HEADER, 1);
        return true;
    }
    if (!p->settings->no_header && has_unnamed_text(plan, cells, count))
        note_record(p, NOTE_UNNAMED_COLUMN, 1);
    return emit_row(p, cells);
}
