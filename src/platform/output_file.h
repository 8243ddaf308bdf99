/* A file that is written whole or not at all: it takes its name only once it is on the disk. */
#pragma once

#include "base/bytes.h"

typedef struct output_file {
    FILE *stream;
    const char *path;
    char *target;     /* the path with links resolved; NULL for a device or a pipe */
    buffer temporary; /* the name that the file has meanwhile, if any */
} output_file;

/* Refuses a path that the job's overwrite guard holds; `what` names the output in that message.
 * output_close is due whatever these return. Without output_commit it leaves no trace. */
bool output_open(task *t, output_file *file, const char *what, const char *path);
bool output_write(task *t, output_file *file, slice bytes);

/* Completes the files. None is renamed unless all were written. */
bool output_commit(task *t, output_file *files, size_t count);
void output_close(output_file *file);

/* Writes the bytes and commits the one file. */
bool output_save(task *t, output_file *file, slice bytes);
