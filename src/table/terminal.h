/* Lays text out for a terminal, in a buffer. Widths are in character cells. These functions return
 * no status: the terminal remembers a failure, which its owner checks at the end. */
#pragma once

#include "table/table.h"

struct terminal {
    task *task;
    buffer *text;
    size_t width;
    bool has_colour, failed;
    bool is_continued;     /* the table is a later piece of one that is streamed */
    size_t *column_widths; /* for show_aligned_columns: those of the earlier pieces */
};

typedef enum style { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_FOR, STYLE_AGAINST } style;
typedef enum alignment { ALIGN_LEFT, ALIGN_RIGHT } alignment;

/* The width of the text as terminal_cell escapes it. */
size_t display_width(slice text);

/* The text is not escaped, so users' text must go through terminal_cell instead. */
void terminal_print(terminal *out, const char *format, ...) PRINTF_LIKE(2);
void terminal_style(terminal *out, style s);

/* Users' text, escaped, and padded or cut to `width` cells. */
void terminal_cell(terminal *out, slice text, size_t width, alignment side);

/* The same, but a text that is too wide keeps its end. */
void terminal_cell_end(terminal *out, slice text, size_t width, alignment side);

/* A bar over `share` of `width`, exact to an eighth of a cell, or if light to a whole cell. */
void terminal_bar(terminal *out, double share, size_t width, bool is_light);

/* Wraps ASCII text into lines that start at `indent`, where the cursor must already be. */
void terminal_paragraph(terminal *out, slice text, size_t indent);

/* A whole paragraph in one style. */
void terminal_note(terminal *out, slice text, style s);

/* These end the line without trailing spaces. The second returns to STYLE_PLAIN first. */
void terminal_end_line(terminal *out);
void terminal_end_styled_line(terminal *out);

/* Shows any table as aligned columns. */
void show_aligned_columns(terminal *out, const termsift_table *table);
