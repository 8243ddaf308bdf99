#include "read/source/path.h"

#include "base/wording.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

slice base_name(slice path)
{
    const char *slash = slice_last(path, '/');
    return slash ? slice_between(slash + 1, slice_end(path)) : path;
}

slice without_final_slashes(slice path)
{
    while (path.size > 1 && slice_ends(path, "/"))
        path.size--;
    return path;
}

slice parent_path(slice path)
{
    size_t size = path.size - base_name(path).size;
    return (slice){path.data, size ? size - 1 : 0};
}

/* From the last dot on; empty if there is no dot. */
static slice last_suffix(slice name)
{
    const char *dot = slice_last(name, '.');
    return slice_between(dot ? dot : slice_end(name), slice_end(name));
}

slice without_compression_suffix(slice name)
{
    slice suffix = last_suffix(name);
    if (suffix.size < name.size && slice_is_among(suffix, ".gz .bz2 .xz .zst"))
        name.size -= suffix.size;
    return name;
}

bool has_compression_suffix(slice name)
{
    return without_compression_suffix(name).size < name.size;
}

slice extension_of(slice path)
{
    return last_suffix(without_compression_suffix(base_name(path)));
}

bool is_hidden_path(slice path)
{
    for (slice name; slice_split(&path, '/', &name);)
        if ((slice_starts(name, ".") && !slice_is(name, "..")) ||
            (slice_starts(name, "~$") && slice_is_among(last_suffix(name), ".xlsx .xlsm")) ||
            slice_is_among(name, "__MACOSX Thumbs.db desktop.ini") ||
            (slice_starts(name, "_") &&
             slice_is_among(name, "_SUCCESS _metadata _common_metadata _temporary")))
            return true;
    return false;
}

bool is_folder(const char *path)
{
    struct stat status;
    return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_rereadable(const char *path)
{
    struct stat status;
    return strcmp(path, "-") != 0 &&
           (stat(path, &status) != 0 || S_ISREG(status.st_mode) || S_ISDIR(status.st_mode));
}

const char *first_pipe(const text_list *paths)
{
    for (size_t i = 0; i < paths->count; i++)
        if (!is_rereadable(paths->items[i]))
            return paths->items[i];
    return NULL;
}

/* Even without a cycle, links can double the number of paths at every level. */
enum { MOST_VISITS = 100 };

typedef struct folder_state {
    uint32_t visits;
    bool is_open; /* it is being listed, so a link to it would form a cycle */
} folder_state;

typedef struct listing {
    buffer path;
    size_t root_size;
    string_list found;
    string_set identities; /* each folder's device and inode */
    ARRAY(folder_state) folders;
} listing;

static bool list_below(task *t, listing *l, const struct stat *status);

static bool add_entry(task *t, listing *l, const struct dirent *entry)
{
    if (!buffer_append(t, &l->path, slice_of("/")) ||
        !buffer_append(t, &l->path, slice_of(entry->d_name)))
        return false;
    struct stat status = {.st_mode = S_IFREG};
    if (entry->d_type != DT_REG && stat(l->path.items, &status) != 0)
        return errno == ELOOP || fail_system(t, "read", l->path.items);
    if (S_ISDIR(status.st_mode))
        return list_below(t, l, &status);
    return !S_ISREG(status.st_mode) ||
           strings_add(t, &l->found, slice_from(buffer_slice(&l->path), l->root_size + 1));
}

static bool list_below(task *t, listing *l, const struct stat *status)
{
    uint64_t identity[] = {(uint64_t)status->st_dev, status->st_ino};
    uint32_t id;
    if (!string_set_add(t, &l->identities, (slice){(const char *)identity, sizeof identity}, &id) ||
        !array_extend(t, &l->folders, (size_t)id + 1))
        return false;
    if (l->folders.items[id].is_open)
        return true;
    if (++l->folders.items[id].visits > MOST_VISITS)
        return fail_data(t,
                         "%s: links lead to this folder by more than %d paths, which is the limit",
                         shown_path(l->path.items).text, MOST_VISITS);
    l->folders.items[id].is_open = true;
    DIR *folder = opendir(l->path.items);
    if (!folder)
        return fail_system(t, "read", l->path.items);
    bool ok = true;
    for (size_t size = l->path.count; ok; l->path.items[l->path.count = size] = '\0') {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry) {
            ok = !errno || fail_system(t, "read", l->path.items);
            break;
        }
        if (entry->d_name[0] != '.' && !is_hidden_path(slice_of(entry->d_name)))
            ok = add_entry(t, l, entry);
    }
    closedir(folder);
    l->folders.items[id].is_open = false;
    return ok;
}

bool list_folder(task *t, const char *root, string_list *paths)
{
    listing l = {.root_size = strlen(root)};
    struct stat status;
    if (stat(root, &status) != 0)
        return fail_system(t, "read", root);
    uint32_t *new_ids;
    if (!buffer_append(t, &l.path, slice_of(root)) || !list_below(t, &l, &status) ||
        !strings_sorted_copy(t, &l.found, NULL, paths, &new_ids))
        return false;
    strings_release(&l.found);
    release(new_ids);
    return true;
}
