/* Writes a table as text for a terminal, TSV, CSV, JSON, JSON Lines or xlsx, whole or piece by
 * piece. The stream stays open. Its `name` serves in messages, and its ending may choose the
 * format. */
#pragma once

#include "table/output_format.h"
#include "table/xlsx_writer.h"

typedef struct table_writer {
    task *task; /* of the latest call, which may be on any thread */
    FILE *stream;
    const char *name;
    unsigned format;
    bool is_terminal, has_begun, is_object;
    uint64_t rows;
    size_t *column_widths; /* so that later pieces line up with earlier ones */
    buffer text, shown;    /* the pending output; one cell before it is escaped for a terminal */
    xlsx_writer *workbook;
} table_writer;

/* With the format NOT_CHOSEN, the stream and its name decide. Call table_writer_close in the end,
 * even after a failure; it accepts a writer of all zeros. */
bool table_writer_begin(task *t, table_writer *w, FILE *stream, const char *name,
                        unsigned output_format);
void table_writer_close(table_writer *w);

/* Add at least one piece, all with the same columns, before the end. Each piece is flushed, except
 * in xlsx. */
bool table_writer_add(task *t, table_writer *w, const termsift_table *table);
bool table_writer_end(task *t, table_writer *w);

/* Writes a whole table, and gives its summary as a notice if the format does not show it. */
bool table_write(task *t, const termsift_table *table, FILE *stream, const char *name,
                 unsigned output_format);
