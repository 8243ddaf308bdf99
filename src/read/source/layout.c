#include "read/source/layout.h"

#include "base/wording.h"

slice parent_path(slice path)
{
    size_t size = path.size - base_name(path).size;
    return (slice){path.data, size ? size - 1 : 0};
}

static void gain_subfolder(layout *l, uint32_t id)
{
    layout_folder *folder = &l->folders.items[id];
    if (!folder->has_subfolder && id) {
        l->folders.items[folder->parent].leaf_children--;
        l->class_folders -= folder->plain_files > 0;
        l->files_in_class_folders -= folder->plain_files;
    }
    folder->has_subfolder = true;
    folder->leaf_children++;
}

static bool find_folder(task *t, layout *l, slice path, uint32_t *id)
{
    if ((*id = string_set_find(&l->folder_paths, path)) != NO_ID)
        return true;
    uint32_t parent = 0;
    if (path.size) {
        if (!find_folder(t, l, parent_path(path), &parent))
            return false;
        gain_subfolder(l, parent);
    }
    return string_set_add(t, &l->folder_paths, path, id) &&
           array_push(t, &l->folders, (layout_folder){.parent = parent});
}

bool layout_add(task *t, layout *l, slice path)
{
    const format *named = format_from_name(path);
    layout_file file = {.names_format = named != NULL,
                        .names_forced_format = named && named == l->forced};
    if (!find_folder(t, l, parent_path(path), &file.folder) || !array_push(t, &l->files, file))
        return false;
    layout_folder *folder = &l->folders.items[file.folder];
    l->data_files += file.names_format;
    l->forced_format_files += file.names_forced_format;
    if (!named && file.folder && !folder->has_subfolder) {
        l->class_folders += folder->plain_files++ == 0;
        l->files_in_class_folders++;
    }
    l->files.items[l->files.count - 1].first_role = (uint8_t)layout_role(l, l->files.count - 1);
    return true;
}

/* A folder with subfolders is a class only if it stands among class folders. */
static bool is_class_folder(const layout *l, uint32_t id)
{
    const layout_folder *folder = &l->folders.items[id];
    if (!id)
        return l->is_complete && !folder->has_subfolder;
    return !folder->has_subfolder || l->folders.items[folder->parent].leaf_children;
}

/* Then a file that happens to be called notes.csv does not put all the others aside. */
static bool is_mostly_documents(const layout *l)
{
    if (l->may_be_class && l->folders.count == 1)
        return l->files.count - l->data_files > 2 * l->data_files;
    return l->class_folders >= 2 && l->files_in_class_folders > l->data_files;
}

member_role layout_role(const layout *l, size_t index)
{
    const layout_file *file = &l->files.items[index];
    if (l->forced && l->forced != &folders_format)
        return file->names_forced_format || !l->forced_format_files ? MEMBER_DATA
                                                                    : MEMBER_PASSED_OVER;
    if (!l->forced && l->is_complete && l->files.count == 1 &&
        (file->names_format ||
         (!file->folder && !l->may_be_class && (l->needs_classes || !l->is_folder))))
        return MEMBER_DATA;
    if (!l->forced && l->data_files && !is_mostly_documents(l))
        return file->names_format ? MEMBER_DATA : MEMBER_PASSED_OVER;
    return !l->needs_classes || is_class_folder(l, file->folder) ? MEMBER_DOCUMENT
                                                                 : MEMBER_PASSED_OVER;
}

bool layout_revises_roles(const layout *l)
{
    for (size_t i = 0; i < l->files.count; i++)
        if (l->files.items[i].first_role != layout_role(l, i))
            return true;
    return false;
}

bool layout_check_classes(task *t, const layout *l, const char *container, bool is_only_path)
{
    string_set names = {0};
    id_array first_folder = {0};
    if (!array_reserve(t, &first_folder, l->folders.count))
        return false;
    for (size_t i = 0; i < l->files.count; i++) {
        uint32_t folder = l->files.items[i].folder;
        if ((i && folder == l->files.items[i - 1].folder) || layout_role(l, i) != MEMBER_DOCUMENT)
            continue;
        slice path = strings_at(&l->folder_paths.list, folder);
        uint32_t name;
        if (!string_set_add(t, &names, base_name(path), &name) ||
            (name == first_folder.count && !array_push(t, &first_folder, folder)))
            return false;
        if (first_folder.items[name] == folder)
            continue;
        slice other = strings_at(&l->folder_paths.list, first_folder.items[name]);
        warn(t,
             "%s: classes recur under several folders, such as '%s' and '%s', and are read as "
             "one; --include '%s/*' reads one part",
             shown_path(container).text, shown(other).text, shown(path).text,
             shown(parent_path(path).size ? parent_path(path) : path).text);
        return true;
    }
    if (is_only_path && first_folder.count == 1 && !l->forced)
        notify(t,
               "%s: each file is read as one document, all of one class; if each holds many "
               "documents, name their format, as in --format lines",
               shown_path(container).text);
    return true;
}
