#include "read/source/folder.h"

#include "base/wording.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

/* Links that form no circle can still double the paths at every level. */
enum { MOST_VISITS = 100 };

typedef struct listing {
    buffer path;
    size_t root_size;
    string_list found;
    string_set folders; /* device and inode */
    id_array visits;    /* by folder */
} listing;

typedef struct ancestor {
    const struct ancestor *parent;
    dev_t device;
    ino_t inode;
} ancestor;

bool is_hidden_name(slice name)
{
    return (slice_starts(name, ".") && !slice_is(name, "..")) ||
           slice_is_among(name, "__MACOSX Thumbs.db desktop.ini");
}

static bool list_below(task *t, listing *l, const ancestor *parent, const struct stat *status);

static bool add_entry(task *t, listing *l, const ancestor *folder, const struct dirent *entry)
{
    if (!buffer_append(t, &l->path, slice_of("/")) ||
        !buffer_append(t, &l->path, slice_of(entry->d_name)))
        return false;
    struct stat status = {.st_mode = S_IFREG};
    if (entry->d_type != DT_REG && stat(l->path.items, &status) != 0)
        return errno == ELOOP || fail_system(t, "read", l->path.items);
    if (S_ISDIR(status.st_mode))
        return list_below(t, l, folder, &status);
    return !S_ISREG(status.st_mode) ||
           strings_add(t, &l->found, slice_from(buffer_slice(&l->path), l->root_size + 1));
}

static bool count_visit(task *t, listing *l, const struct stat *status)
{
    uint64_t identity[] = {status->st_dev, status->st_ino};
    uint32_t id;
    if (!string_set_add(t, &l->folders, (slice){(const char *)identity, sizeof identity}, &id) ||
        !array_extend(t, &l->visits, (size_t)id + 1))
        return false;
    return ++l->visits.items[id] <= MOST_VISITS ||
           fail_data(t, "%s: links lead to this folder by more than %d paths, which is the limit",
                     shown_path(l->path.items).text, MOST_VISITS);
}

static bool list_below(task *t, listing *l, const ancestor *parent, const struct stat *status)
{
    for (const ancestor *a = parent; a; a = a->parent)
        if (a->device == status->st_dev && a->inode == status->st_ino)
            return true;
    if (!count_visit(t, l, status))
        return false;
    ancestor here = {parent, status->st_dev, status->st_ino};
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
        if (entry->d_name[0] != '.' && !is_hidden_name(slice_of(entry->d_name)))
            ok = add_entry(t, l, &here, entry);
    }
    closedir(folder);
    return ok;
}

bool list_folder(task *t, const char *root, string_list *paths)
{
    listing l = {.root_size = strlen(root)};
    struct stat status;
    if (stat(root, &status) != 0)
        return fail_system(t, "read", root);
    uint32_t *new_ids;
    if (!buffer_append(t, &l.path, slice_of(root)) || !list_below(t, &l, NULL, &status) ||
        !strings_sorted_copy(t, &l.found, NULL, paths, &new_ids))
        return false;
    strings_release(&l.found);
    release(new_ids);
    return true;
}
