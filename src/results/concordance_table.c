#include "results/concordance_table.h"

#include "query/concordance/context.h"
#include "table/terminal.h"

enum { DOCUMENT, LABEL, LEFT, MATCH, RIGHT, FIRST_KEPT };
enum { USUAL_WIDTH = 60 };

/* On a terminal, in cells. */
enum { GAP = 2, LEAST_CONTEXT = 10, WIDEST_MATCH = 32, WIDEST_NAME = 24 };

static slice cell_at(const termsift_table *table, size_t row, size_t column)
{
    return slice_of(row == SIZE_MAX ? termsift_table_column_name(table, column)
                                    : termsift_table_text(table, row, column));
}

static size_t room_in(const terminal *out, size_t taken)
{
    return out->width - MIN(taken, out->width);
}

static size_t names_width(const size_t *widths)
{
    return widths[DOCUMENT] + GAP + (widths[LABEL] ? widths[LABEL] + GAP : 0);
}

/* The match starts at one place throughout, which the first rows settle and widths[LEFT] holds. So
 * a name or label that comes later and is longer takes its room from the context, or is cut. */
static size_t widest_cell(const terminal *out, const termsift_table *table, size_t column)
{
    const size_t *widths = out->column_widths;
    if (column == MATCH)
        return WIDEST_MATCH;
    size_t share = MAX(out->width / (column == LABEL ? 5 : 8), strlen("document"));
    size_t most = table->context_width ? WIDEST_NAME : MIN(share, WIDEST_NAME);
    if (!widths[LEFT] || column > LABEL)
        return most;
    size_t spare = widths[LEFT] - names_width(widths) - LEAST_CONTEXT;
    return MIN(most, widths[column] + spare - (widths[column] ? 0 : MIN(spare, GAP)));
}

static void fit_columns(const terminal *out, const termsift_table *table)
{
    size_t *widths = out->column_widths;
    size_t after = 0;
    for (size_t c = 0; c < termsift_table_columns(table); c++) {
        if (c == LEFT || c == RIGHT)
            continue;
        size_t needed = 0;
        for (size_t row = 0; row < termsift_table_rows(table); row++)
            needed = MAX(needed, display_width(cell_at(table, row, c)));
        if (needed || c != LABEL) /* without labels that column is left out */
            needed = MAX(needed, display_width(cell_at(table, SIZE_MAX, c)));
        widths[c] = MAX(widths[c], MIN(needed, widest_cell(out, table, c)));
        after += c >= MATCH ? widths[c] + GAP : 0;
    }
    size_t asked = table->context_width;
    size_t before = names_width(widths);
    size_t left = asked ? asked : MIN(room_in(out, before + GAP + after) / 2, USUAL_WIDTH);
    if (!widths[LEFT])
        widths[LEFT] = before + MAX(left, LEAST_CONTEXT);
    widths[RIGHT] = MAX(asked ? asked : room_in(out, widths[LEFT] + GAP + after), LEAST_CONTEXT);
    if (!asked)
        widths[RIGHT] = MIN(widths[RIGHT], USUAL_WIDTH);
}

static void show_row(terminal *out, const termsift_table *table, size_t row, const size_t *widths)
{
    bool is_header = row == SIZE_MAX;
    size_t left = widths[LEFT] - names_width(widths);
    terminal_style(out, STYLE_DIM);
    terminal_cell_end(out, cell_at(table, row, DOCUMENT), widths[DOCUMENT], ALIGN_LEFT);
    terminal_print(out, "%*s", GAP, "");
    if (widths[LABEL]) {
        terminal_cell(out, cell_at(table, row, LABEL), widths[LABEL], ALIGN_LEFT);
        terminal_print(out, "%*s", GAP, "");
    }
    terminal_style(out, is_header ? STYLE_DIM : STYLE_PLAIN);
    terminal_cell_end(out, cell_at(table, row, LEFT), left, ALIGN_RIGHT);
    for (size_t c = MATCH; c < termsift_table_columns(table); c++) {
        slice text = cell_at(table, row, c);
        terminal_style(out, is_header || c >= FIRST_KEPT ? STYLE_DIM
                            : c == MATCH                 ? STYLE_BOLD
                                                         : STYLE_PLAIN);
        terminal_print(out, "%*s", GAP, "");
        terminal_cell(out, text, c == MATCH ? MAX(widths[c], display_width(text)) : widths[c],
                      ALIGN_LEFT);
    }
    while (out->text->count && out->text->items[out->text->count - 1] == ' ')
        out->text->count--;
    terminal_end_styled_line(out);
}

/* A concordance has no parts, so the writer keeps its widths. */
static void show_concordance(terminal *out, const termsift_table *table)
{
    if (!termsift_table_rows(table))
        return;
    fit_columns(out, table);
    if (!out->is_continued)
        show_row(out, table, SIZE_MAX, out->column_widths);
    for (size_t row = 0; row < termsift_table_rows(table); row++)
        show_row(out, table, row, out->column_widths);
}

void concordance_columns(row_maker *maker, size_t width)
{
    static const table_column columns[] = {{"label", TERMSIFT_TEXT},
                                           {"left", TERMSIFT_TEXT},
                                           {"match", TERMSIFT_TEXT},
                                           {"right", TERMSIFT_TEXT}};
    maker->columns = columns;
    maker->column_count = COUNT_OF(columns);
    maker->show = show_concordance;
    maker->context_width = width;
}

static bool add_line(task *t, termsift_table *rows, slice text)
{
    return table_begin_text(t, rows) && append_on_one_line(t, &rows->texts, text) &&
           table_end_text(t, rows);
}

bool add_concordance_rows(task *t, termsift_table *rows, const document *d,
                          const occurrence_finder *f, buffer *scratch)
{
    size_t width = rows->context_width ? rows->context_width : USUAL_WIDTH;
    scratch->count = 0;
    for (size_t i = 0; i < d->class_count; i++)
        if ((i && !buffer_append(t, scratch, slice_of(", "))) ||
            !append_class_name(t, scratch, d, i))
            return false;
    for (size_t i = 0; i < f->found.count; i++) {
        slice match = f->found.items[i];
        if (!begin_document_row(t, rows, d) || !table_add_text(t, rows, buffer_slice(scratch)) ||
            !add_line(t, rows, context_before(f->text, match, width)) ||
            !add_line(t, rows, match) || !add_line(t, rows, context_after(f->text, match, width)) ||
            !end_document_row(t, rows, d->attributes.kept))
            return false;
    }
    return true;
}
