/* The formats of a table, and what the ending of a file's name says about its contents. */
#pragma once

#include "base/wording.h"

/* The choices of --output-format, in order. */
enum { OUTPUT_TABLE, OUTPUT_TSV, OUTPUT_CSV, OUTPUT_JSON, OUTPUT_JSONL, OUTPUT_XLSX, OUTPUT_RULES };

/* Returns `asked` unless that is NOT_CHOSEN; else the format of the name's ending; else the usual
 * one for such a table and place. */
unsigned choose_output_format(unsigned asked, const char *name, bool is_for_spreadsheet,
                              bool is_terminal);

/* Refuses a format that a terminal cannot show. */
bool check_terminal_format(task *t, unsigned chosen);

/* These warn if the path's ending stands for something else than the file will hold: a table in
 * this format, or other `contents`, such as "a model". `own_endings` is separated by spaces. */
void warn_of_table_ending(task *t, const char *path, unsigned chosen);
void warn_of_ending(task *t, const char *path, const char *contents, const char *own_endings);
