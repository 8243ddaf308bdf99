#include "read/source/layout.h"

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
                        .is_binary_table = named && named->traits & FORMAT_SEEKS,
                        .is_json = slice_is(extension_of(path), ".json"),
                        .names_forced_format = named && l->forced &&
                                               (named == l->forced || (named == &jsonl_format &&
                                                                       l->forced == &json_format))};
    if (!find_folder(t, l, parent_path(path), &file.folder) || !array_push(t, &l->files, file))
        return false;
    layout_folder *folder = &l->folders.items[file.folder];
    l->data_files += file.names_format;
    l->parquet_files += named == &parquet_format;
    l->binary_tables += file.is_binary_table;
    l->json_files += file.is_json;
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

/* If so, a stray file such as notes.csv does not cause all the documents to be passed over. */
static bool is_mostly_documents(const layout *l)
{
    if (l->may_be_class && l->folders.count == 1)
        return l->files.count - l->data_files > 2 * l->data_files;
    return l->class_folders >= 2 && l->files_in_class_folders > l->data_files;
}

/* Beside Parquet, a .json file describes the data set. A table beside any other text format is most
 * often the same rows again. */
static bool has_text_data(const layout *l)
{
    return l->data_files > l->binary_tables + (l->parquet_files ? l->json_files : 0);
}

bool layout_omits_tables(const layout *l)
{
    return !l->forced && l->binary_tables && has_text_data(l) && !is_mostly_documents(l);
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
    bool is_data = file->names_format && file->is_binary_table != has_text_data(l);
    if (!l->forced && l->data_files && !is_mostly_documents(l))
        return is_data ? MEMBER_DATA : MEMBER_PASSED_OVER;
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
