#include "platform/output_file.h"

#include "platform/overwrite_guard.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static slice folder_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slice_between(path, slash + 1) : slice_of("./");
}

/* Gives the file a hidden name beside its target. If `descriptor` is negative, creates the file and
 * returns its descriptor; else links the open file. Returns -1 on failure. */
static int take_temporary_name(task *t, output_file *file, int descriptor)
{
    char open_file[40];
    snprintf(open_file, sizeof open_file, "/proc/self/fd/%d", descriptor);
    slice folder = folder_of(file->target);
    for (unsigned attempt = 0;; attempt++) {
        if (!buffer_print(t, &file->temporary, "%.*s.termsift-%ld-%u.tmp", (int)folder.size,
                          folder.data, (long)getpid(), attempt))
            return -1;
        const char *name = file->temporary.items;
        int result = descriptor < 0
                         ? open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)
                         : linkat(AT_FDCWD, open_file, AT_FDCWD, name, AT_SYMLINK_FOLLOW);
        if (result >= 0)
            return result;
        file->temporary.count = 0;
        if (errno != EEXIST)
            return -1;
    }
}

/* Creates a nameless file if the file system can, so that even a kill leaves nothing behind. */
static int create_beside_target(task *t, output_file *file)
{
#ifdef O_TMPFILE
    const char *folder = copy_text(t, folder_of(file->target));
    if (!folder)
        return -1;
    if (access("/proc/self/fd", X_OK) == 0) {
        int descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
        if (descriptor >= 0)
            return descriptor;
    }
#endif
    return take_temporary_name(t, file, -1);
}

/* /dev/stdout may lead to a regular file, which the shell has open and which must stay in place. */
static bool names_open_descriptor(slice path)
{
    return slice_starts(path, "/dev/std") || slice_starts(path, "/dev/fd/") ||
           slice_starts(path, "/proc/self/fd/");
}

/* access() lets root write anything, but a file that nobody may write is meant to stay. */
static bool is_writable(const char *path, const struct stat *status)
{
    errno = EACCES;
    return (status->st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) && access(path, W_OK) == 0;
}

bool output_open(task *t, output_file *file, const char *what, const char *path)
{
    *file = (output_file){.path = path};
    if (!path || !*path)
        return fail_usage(t, "the output has no name");
    char problem[100];
    snprintf(problem, sizeof problem, "%s would replace the input", what);
    if (!guard_check(t, t->job->inputs, problem, path))
        return false;
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (!exists && errno == ENAMETOOLONG) /* which would otherwise show only at the commit */
        return fail_system(t, "write", path);
    if (exists && (!S_ISREG(old.st_mode) || names_open_descriptor(slice_of(path)))) {
        file->stream = fopen(path, "ae");
        return file->stream || fail_system(t, "write", path);
    }
    char resolved[PATH_MAX];
    if (exists && (!is_writable(path, &old) || !realpath(path, resolved)))
        return fail_system(t, "write", path);
    if (!(file->target = copy_text(t, slice_of(exists ? resolved : path))))
        return false;
    int descriptor = create_beside_target(t, file);
    if (descriptor < 0) /* a lack of memory has set the error already */
        return t->error.status == TERMSIFT_OK && fail_system(t, "write", path);
    if (exists)
        fchmod(descriptor, old.st_mode & 0777);
    if (!(file->stream = fdopen(descriptor, "w"))) {
        set_system_error(t, "write", path);
        close(descriptor);
    }
    return file->stream != NULL;
}

bool output_try(task *t, output_file *file, const char *what, const char *path)
{
    struct stat old;
    if (stat(path, &old) != 0 || !S_ISFIFO(old.st_mode))
        return output_open(t, file, what, path);
    *file = (output_file){.path = path};
    return access(path, W_OK) == 0 || fail_system(t, "write", path);
}

bool output_write(task *t, output_file *file, slice bytes)
{
    return fwrite(bytes.data, 1, bytes.size, file->stream) == bytes.size ||
           fail_system(t, "write", file->path);
}

bool output_commit(task *t, output_file *files, size_t count)
{
    for (output_file *file = files; file < files + count; file++)
        if (fflush(file->stream) != 0 || (file->target && fsync(fileno(file->stream)) != 0))
            return fail_system(t, "write", file->path);
    for (output_file *file = files; file < files + count; file++)
        if (file->target && !file->temporary.count &&
            take_temporary_name(t, file, fileno(file->stream)) < 0)
            return t->error.status == TERMSIFT_OK && fail_system(t, "write", file->path);
    for (output_file *file = files; file < files + count; file++) {
        if (file->target && rename(file->temporary.items, file->target) != 0)
            return fail_system(t, "write", file->path);
        file->temporary.count = 0;
    }
    return true;
}

bool output_save(task *t, output_file *file, slice bytes)
{
    return output_write(t, file, bytes) && output_commit(t, file, 1);
}

void output_close(output_file *file)
{
    if (file->stream)
        fclose(file->stream);
    if (file->temporary.count)
        unlink(file->temporary.items);
    *file = (output_file){0};
}
