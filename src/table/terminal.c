#include "table/terminal.h"

#include "base/unicode.h"
#include "base/wording.h"

#include <math.h>
#include <utf8proc.h>
#include <wchar.h>

/* Terminals follow the C library's widths, so those come first. utf8proc's differ, for example on
 * the vowel signs of Indic scripts. */
static size_t code_width(int32_t code)
{
    int width = wcwidth((wchar_t)code);
    return (size_t)(width >= 0 ? width : utf8proc_charwidth(code));
}

static bool is_right_to_left(int32_t code)
{
    int direction = code < 0 ? 0 : utf8proc_get_property(code)->bidi_class;
    return direction == UTF8PROC_BIDI_CLASS_R || direction == UTF8PROC_BIDI_CLASS_AL ||
           direction == UTF8PROC_BIDI_CLASS_AN;
}

/* Takes a character off `text`, and returns its width as shown. */
static size_t next_shown(slice *text, char shown_as[static 12], int32_t *code)
{
    utf8_next(*text, code);
    *text = slice_from(*text, show_character(*text, shown_as));
    return shown_as[0] == '\\' ? strlen(shown_as) : code_width(*code);
}

size_t display_width(slice text)
{
    size_t width = 0;
    int32_t code;
    for (char shown_as[12]; text.size;)
        width += next_shown(&text, shown_as, &code);
    return width;
}

void terminal_print(terminal *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    out->failed = out->failed || !buffer_vprint(out->task, out->text, format, arguments);
    va_end(arguments);
}

void terminal_style(terminal *out, style s)
{
    static const char *const codes[] = {"0", "0;1", "0;2", "0;36", "0;33"};
    if (out->has_colour)
        terminal_print(out, "\033[%sm", codes[s]);
}

void terminal_cell(terminal *out, slice text, size_t width, alignment side)
{
    size_t needed = display_width(text);
    bool is_cut = needed > width;
    size_t used = side == ALIGN_RIGHT && !is_cut ? width - needed : 0;
    terminal_print(out, "%*s", (int)used, "");
    bool has_right_to_left = false;
    for (char shown_as[12]; text.size;) {
        int32_t code;
        size_t cells = next_shown(&text, shown_as, &code);
        if (used + cells + is_cut > width)
            break;
        used += cells;
        has_right_to_left |= is_right_to_left(code);
        terminal_print(out, "%s", shown_as);
    }
    /* A left-to-right mark keeps the next columns from being reordered into right-to-left text. */
    terminal_print(out, "%s%s%*s", has_right_to_left ? "\u200E" : "", is_cut ? "…" : "",
                   (int)(width - MIN(used + is_cut, width)), "");
}

void terminal_cell_end(terminal *out, slice text, size_t width, alignment side)
{
    size_t needed = display_width(text);
    if (needed <= width) {
        terminal_cell(out, text, width, side);
        return;
    }
    for (int32_t code; text.size;) {
        slice first = {text.data, utf8_next(text, &code)};
        size_t cells = display_width(first);
        if (needed < width && cells)
            break;
        needed -= cells;
        text = slice_from(text, first.size);
    }
    terminal_print(out, "%*s…", (int)(width - 1 - needed), "");
    terminal_cell(out, text, needed, side);
}

void terminal_bar(terminal *out, double share, size_t width, bool is_light)
{
    static const char *const parts[] = {" ", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
    long eighths = share > 0 ? MAX(lround(fmin(share, 1) * 8 * (double)width), 1) : 0;
    for (size_t i = 0; i < width; i++, eighths -= 8)
        if (is_light)
            terminal_print(out, "%s", eighths >= (i ? 4 : 1) ? "░" : " ");
        else
            terminal_print(out, "%s", parts[MAX(MIN(eighths, 8), 0)]);
}

void terminal_paragraph(terminal *out, slice text, size_t indent)
{
    size_t used = indent;
    for (slice word; slice_next_word(&text, &word); used += word.size + 1) {
        if (used > indent && used + word.size >= out->width) {
            terminal_end_line(out);
            terminal_print(out, "%*s", (int)(used = indent), "");
        }
        terminal_print(out, "%.*s ", (int)word.size, word.data);
    }
}

void terminal_note(terminal *out, slice text, style s)
{
    terminal_style(out, s);
    terminal_paragraph(out, text, 0);
    terminal_end_styled_line(out);
}

void terminal_end_line(terminal *out)
{
    while (out->text->count && out->text->items[out->text->count - 1] == ' ')
        out->text->count--;
    terminal_print(out, "\n");
}

void terminal_end_styled_line(terminal *out)
{
    terminal_style(out, STYLE_PLAIN);
    terminal_end_line(out);
}

/* Row SIZE_MAX is the header. A number is printed into `text`. */
static slice plain_cell(const termsift_table *table, size_t row, size_t column,
                        char text[static 40])
{
    if (row == SIZE_MAX)
        return slice_of(termsift_table_column_name(table, column));
    termsift_type type = termsift_table_column_type(table, column);
    double number = termsift_table_number(table, row, column);
    if (type == TERMSIFT_TEXT)
        return slice_of(termsift_table_text(table, row, column));
    if (isnan(number))
        return slice_of("");
    snprintf(text, 40,
             fabs(number) >= 1e15    ? "%.3g"
             : type == TERMSIFT_REAL ? "%.3f"
                                     : "%.0f",
             number);
    return slice_of(text);
}

static void show_plain_row(terminal *out, const termsift_table *table, size_t row,
                           const size_t *widths)
{
    char text[40];
    for (size_t c = 0; c < termsift_table_columns(table); c++) {
        bool is_text = termsift_table_column_type(table, c) == TERMSIFT_TEXT;
        slice content = plain_cell(table, row, c, text);
        terminal_print(out, c ? "  " : "");
        terminal_cell(out, content, MAX(widths[c], display_width(content)),
                      is_text ? ALIGN_LEFT : ALIGN_RIGHT);
    }
}

void show_aligned_columns(terminal *out, const termsift_table *table)
{
    enum { MAX_WIDTH = 60 };
    size_t columns = termsift_table_columns(table);
    size_t *widths = out->column_widths;
    if (!widths && !NEW(out->task, widths, columns)) {
        out->failed = true;
        return;
    }
    char text[40];
    for (size_t c = 0; c < columns; c++) {
        widths[c] = MAX(widths[c], display_width(slice_of(termsift_table_column_name(table, c))));
        for (size_t row = 0; row < termsift_table_rows(table); row++)
            widths[c] =
                MAX(widths[c], MIN(display_width(plain_cell(table, row, c, text)), MAX_WIDTH));
    }
    if (!out->is_continued) {
        terminal_style(out, STYLE_DIM);
        show_plain_row(out, table, SIZE_MAX, widths);
        terminal_end_styled_line(out);
    }
    for (size_t row = 0; row < termsift_table_rows(table); row++) {
        show_plain_row(out, table, row, widths);
        terminal_end_line(out);
    }
}
