/* Files for the C tests, in a folder of their own. Formats and filters go by libarchive's names;
 * the format "raw" is a file's bare contents, and a filter may be NULL. */
#pragma once

#include <archive.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* These two suit cmocka as a group's setup and teardown. */
int enter_new_folder(void **state);
int remove_new_folder(void **state);

struct archive *begin_archive(const char *path, const char *format, const char *filter);
void add_member(struct archive *a, const char *name, const char *text);
void end_archive(struct archive *a);

/* With one member, d.csv. */
void write_file(const char *path, const char *format, const char *filter, const char *text);

/* Returns the file's size, which must be less than `room`. */
size_t read_file(const char *path, char *bytes, size_t room);
