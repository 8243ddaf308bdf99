/* Splits text into lines, and reads small text files such as word lists. */
#pragma once

#include "base/bytes.h"

/* Takes the next line off `rest`, without its LF, CRLF or CR. */
bool next_line(slice *rest, slice *line);

/* The size of the lines that are certainly complete: an LF may yet follow a final CR. */
size_t whole_lines_size(slice text);

/* Reads a whole file, perhaps compressed, into the pool. Fails unless it is UTF-8. */
bool read_text_file(task *t, const char *path, slice *text);
