/* Writes tables as the sheets of an Excel workbook, through libxlsxwriter. Rows go to temporary
 * files as they come, and nothing reaches the stream before the workbook is whole. */
#pragma once

#include "table/table.h"

typedef struct xlsx_writer xlsx_writer;

/* Sets `result` even if it fails; xlsx_writer_discard must follow in any case, and accepts NULL. */
bool xlsx_writer_begin(task *t, xlsx_writer **result);
void xlsx_writer_discard(xlsx_writer *w);

/* Ends the current sheet, and starts one with the table's header. */
bool xlsx_writer_add_sheet(task *t, xlsx_writer *w, const char *name, const termsift_table *table);

/* Adds rows to the current sheet, from a table with its columns. */
bool xlsx_writer_add_rows(task *t, xlsx_writer *w, const termsift_table *table);

/* Ends a labelling sheet: its labels get a drop-down list of the classes, from a hidden sheet. */
bool xlsx_writer_offer_classes(task *t, xlsx_writer *w, const termsift_table *classes);

/* `name` is the stream's, for messages. It warns of texts that were too long for a cell. */
bool xlsx_writer_end(task *t, xlsx_writer *w, FILE *stream, const char *name);
