/* Writes tables as the sheets of an Excel workbook, through libxlsxwriter. Rows go to temporary
 * files as they come, and nothing reaches the stream before the workbook is whole. */
#pragma once

#include "table/table.h"

typedef struct workbook workbook;

/* Sets `result` even if it fails; workbook_discard must follow in any case, and accepts NULL. */
bool workbook_begin(task *t, workbook **result);
void workbook_discard(workbook *w);

/* Ends the current sheet, and starts one with the table's header. */
bool workbook_add_sheet(task *t, workbook *w, const char *name, const termsift_table *table);

/* Adds rows to the current sheet, from a table with its columns. */
bool workbook_add_rows(task *t, workbook *w, const termsift_table *table);

/* `name` is the stream's, for messages. It warns of texts that were too long for a cell. */
bool workbook_write(task *t, workbook *w, FILE *stream, const char *name);
