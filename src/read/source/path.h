/* File paths: their parts, and what they name on the disk. A returned slice is part of the
 * argument. The path "-" is standard input. */
#pragma once

#include "base/string_list.h"

slice base_name(slice path);
slice parent_path(slice path); /* empty if the path has no slash */
slice without_final_slashes(slice path);
slice without_compression_suffix(slice name);
bool has_compression_suffix(slice name);
slice extension_of(slice path); /* ".csv" for a.csv and a.csv.gz; empty if there is none */

/* Whether any part of the path starts with a dot, or is one that a program leaves behind:
 * Thumbs.db, Spark's _SUCCESS, or the ~$book.xlsx that Excel keeps beside an open workbook. */
bool is_hidden_path(slice path);
bool is_folder(const char *path);
bool is_rereadable(const char *path);           /* false for standard input and other pipes */
const char *first_pipe(const text_list *paths); /* the first that is not rereadable, or NULL */

/* Lists the relative paths of the files below `root`, in byte order. Links are followed unless they
 * form a cycle. Hidden files and folders are left out. */
bool list_folder(task *t, const char *root, string_list *paths);
