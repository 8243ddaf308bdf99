/* Writes files atomically: a file gets its name only once all of it is on the disk. Devices and
 * pipes are written directly. */
#pragma once

#include "base/bytes.h"

typedef struct output_file {
    FILE *stream;
    const char *path;
    char *target;     /* the path with links resolved; NULL for a device or a pipe */
    buffer temporary; /* the file's name before the commit, if it has one */
} output_file;

/* Refuses a path that the job's overwrite guard holds; `what` names the output in that message.
 * Call output_close even after a failure. Without output_commit, closing leaves no file. */
bool output_open(task *t, output_file *file, const char *what, const char *path);

/* The same, only to learn whether it works. A pipe is left without a stream, since closing it would
 * tell its reader that all has been written. */
bool output_try(task *t, output_file *file, const char *what, const char *path);
bool output_write(task *t, output_file *file, slice bytes);

/* Flushes the files and gives them their names. None is renamed unless all were written. */
bool output_commit(task *t, output_file *files, size_t count);
void output_close(output_file *file);

/* Writes the bytes and commits the one file. */
bool output_save(task *t, output_file *file, slice bytes);
