#include "platform/overwrite_guard.h"

#include "base/wording.h"

#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <unistd.h>

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool add_file(task *t, overwrite_guard *guard, struct stat file, slice name)
{
    return strings_add(t, &guard->names, name) && array_push(t, &guard->files, file);
}

bool guard_add(task *t, overwrite_guard *guard, const char *path)
{
    struct stat status;
    return !path || (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &status) : stat(path, &status)) ||
           !S_ISREG(status.st_mode) || add_file(t, guard, status, slice_of(path));
}

bool guard_extend(task *t, overwrite_guard *guard, const overwrite_guard *more)
{
    for (size_t i = 0; i < more->files.count; i++)
        if (!add_file(t, guard, more->files.items[i], strings_at(&more->names, i)))
            return false;
    return true;
}

bool guard_remember(task *t, pool *owner, overwrite_guard *copy)
{
    task keeper = {.memory = owner};
    *copy = (overwrite_guard){0};
    return guard_extend(&keeper, copy, t->job->inputs) || fail_memory(t);
}

bool guard_check(task *t, const overwrite_guard *guard, const char *problem, const char *path)
{
    struct stat output;
    if (!path || stat(path, &output) != 0)
        return true;
    for (size_t i = 0; i < guard->files.count; i++) {
        const struct stat *file = &guard->files.items[i];
        /* A result may outlive its input, and a new file may then be given the same inode. */
        if (is_same_file(file, &output) && file->st_size == output.st_size &&
            file->st_mtime == output.st_mtime)
            return fail_usage(t, "%s %s", problem,
                              shown_path(strings_at(&guard->names, i).data).text);
    }
    return true;
}

bool guard_standard_output(task *t, const overwrite_guard *guard)
{
    struct stat output;
    if (fstat(STDOUT_FILENO, &output) != 0)
        return true;
    bool was_emptied = !output.st_size && !(fcntl(STDOUT_FILENO, F_GETFL) & O_APPEND);
    for (size_t i = 0; i < guard->files.count; i++) {
        const char *name = strings_at(&guard->names, i).data;
        if (is_same_file(&guard->files.items[i], &output))
            return fail_usage(t, "%s is both an input and the standard output%s",
                              strcmp(name, "-") ? shown_path(name).text : "the file after <",
                              was_emptied ? ", and the shell's > has emptied it already"
                                          : "; send the output to another file");
    }
    return true;
}

/* Returns the file's base name and sets `folder`, or returns NULL if the folder is missing. */
static const char *locate(const char *path, struct stat *folder)
{
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    const char *slash = strrchr(path, '/');
    return stat(dirname(copy), folder) != 0 ? NULL : slash ? slash + 1 : path;
}

bool is_same_output(const char *path, const char *other)
{
    struct stat a;
    struct stat b;
    if (stat(path, &a) == 0)
        return (other ? stat(other, &b) : fstat(STDOUT_FILENO, &b)) == 0 && S_ISREG(a.st_mode) &&
               is_same_file(&a, &b);
    const char *name = locate(path, &a);
    const char *other_name = other ? locate(other, &b) : NULL;
    return name && other_name && strcmp(name, other_name) == 0 && is_same_file(&a, &b);
}

bool file_starts_with(const char *path, const char *start)
{
    struct stat status;
    char head[64];
    FILE *file = path && !stat(path, &status) && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
    if (!file)
        return false;
    size_t size = fread(head, 1, sizeof head, file);
    fclose(file);
    return slice_starts((slice){head, size}, start);
}
