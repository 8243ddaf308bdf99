/* Text laid out in a terminal's cells. */
#pragma once

#include "table/table.h"

/* It remembers a failure, so that it is checked once, at the end. */
struct terminal {
    task *task;
    buffer *text;
    size_t width;
    bool has_colour, failed;
    bool is_continued;     /* the table is a later piece of one that is streamed */
    size_t *column_widths; /* for show_plainly: those of the earlier pieces */
};

typedef enum style { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_FOR, STYLE_AGAINST } style;
typedef enum alignment { ALIGN_LEFT, ALIGN_RIGHT } alignment;

/* The cells that terminal_cell fills with the text. */
size_t display_width(slice text);

void terminal_print(terminal *out, const char *format, ...) PRINTF_LIKE(2);
void terminal_style(terminal *out, style s);

/* Users' text, escaped, and padded or cut to `width` cells. */
void terminal_cell(terminal *out, slice text, size_t width, alignment side);

/* `share` of `width` cells, to an eighth of a cell; or in a lighter shade, to a whole cell. */
void terminal_bar(terminal *out, double share, size_t width, bool is_light);

/* ASCII words as lines that start at `indent`, where the cursor already is. */
void terminal_paragraph(terminal *out, slice text, size_t indent);

/* A whole paragraph in one style. */
void terminal_note(terminal *out, slice text, style s);

/* Ends the line without trailing spaces. */
void terminal_end_line(terminal *out);

/* Any table as aligned columns. */
void show_plainly(terminal *out, const termsift_table *table);
