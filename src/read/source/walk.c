#include "read/source/walk.h"

#include "read/diagnose/foreign_files.h"
#include "read/diagnose/office_files.h"

#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>

void walk_end(walk *w)
{
    stream_close(w->archive_stream);
    strings_release(&w->listing);
    w->archive_stream = w->file = NULL;
    w->archive = NULL;
    w->layout = NULL;
}

bool walk_has_one_file(const walk *w)
{
    return w->input->data->paths.count == 1 &&
           (!w->layout || (w->layout->is_complete && w->layout->files.count == 1));
}

/* Applies --include. A NUL must follow `path`. The first excluded path is kept for a message. */
static bool check_included(task *t, walk *w, slice path, bool *is_included)
{
    const text_list *patterns = &w->input->settings.include;
    *is_included = !patterns->count;
    for (size_t i = 0; i < patterns->count && !*is_included; i++) {
        const char *pattern = patterns->items[i];
        errno = 0;
        int result =
            fnmatch(pattern + (slice_starts(slice_of(pattern), "./") ? 2 : 0), path.data, 0);
        if (result && errno == ENOMEM)
            return fail_memory(t);
        *is_included = result == 0;
    }
    return *is_included || w->first_excluded.count || buffer_append(t, &w->first_excluded, path);
}

static bool name_member(task *t, walk *w, slice path)
{
    w->name.count = 0;
    return buffer_append(t, &w->name, slice_of(w->container)) &&
           (slice_ends(slice_of(w->container), "/") || buffer_append(t, &w->name, slice_of("/"))) &&
           buffer_append(t, &w->name, path);
}

static bool enter(task *t, walk *w, const char *container, slice root_label)
{
    w->layout = &w->layouts[w->next_path - 1];
    w->container = container;
    w->listed = w->next_file = w->root_label.count = w->first_excluded.count = 0;
    return buffer_append(t, &w->root_label, root_label);
}

static bool enter_folder(task *t, walk *w, const char *path)
{
    char resolved[PATH_MAX];
    slice name = without_final_slashes(slice_of(path));
    if (slice_is_among(base_name(name), ". ..") && realpath(path, resolved))
        name = slice_of(resolved);
    if (!enter(t, w, path, base_name(name)) || !list_folder(t, path, &w->listing))
        return false;
    *w->layout = (layout){.forced = w->layout->forced,
                          .needs_classes = w->layout->needs_classes,
                          .is_folder = true,
                          .may_be_class = w->input->data->paths.count > 1};
    for (size_t i = 0; i < strings_count(&w->listing); i++) {
        slice file = strings_at(&w->listing, i);
        bool is_included;
        if (!check_included(t, w, file, &is_included) ||
            (is_included && !layout_add(t, w->layout, file)))
            return false;
    }
    w->layout->is_complete = true;
    return true;
}

static bool enter_archive(task *t, walk *w)
{
    const char *name = w->archive_stream->name;
    slice label = without_compression_suffix(base_name(slice_of(name)));
    if (slice_ends(label, ".tar") || slice_ends(label, ".tgz") || slice_ends(label, ".zip"))
        label.size -= 4;
    return (w->archive = archive_open(t, &w->archive_stream, &w->notes)) &&
           enter(t, w, name, label);
}

/* Readies a file that holds many documents, or an archive. */
static bool open_contents(task *t, const walk *w, stream **s, slice path, bool *is_an_archive)
{
    slice head;
    if (!*s || !stream_decompress(t, s) || !stream_peek(t, *s, &head))
        return false;
    bool is_workbook = false;
    *is_an_archive = is_archive(path, head);
    if (!(is_zip(head) ? examine_zip(t, s, &w->input->settings, &is_workbook)
                       : refuse_foreign_file(t, s, &w->input->settings)))
        return false;
    *is_an_archive &= !is_workbook;
    return true;
}

/* Enters a folder or an archive. Any other file becomes the member `m`. */
static bool open_path(task *t, walk *w, const char *path, member *m)
{
    if (is_folder(path))
        return enter_folder(t, w, path);
    bool is_an_archive;
    w->file = w->archive_stream = stream_open_live(t, path, w->stopped);
    if (!open_contents(t, w, &w->archive_stream, slice_of(path), &is_an_archive))
        return false;
    if (is_an_archive)
        return enter_archive(t, w);
    *m = (member){MEMBER_DATA, slice_of(w->file->name), .stream = w->archive_stream};
    w->archive_stream = NULL;
    return true;
}

/* A layout stores the path of every folder above a file, so memory grows with depth squared. */
static bool is_overlong(slice path)
{
    enum { LONGEST_PATH = 4095, MOST_FOLDERS = 100 };
    size_t folders = 0;
    for (size_t i = 0; path.size > MOST_FOLDERS && i < path.size; i++)
        folders += path.data[i] == '/';
    return path.size > LONGEST_PATH || folders > MOST_FOLDERS;
}

/* Leaves `path` without data after the last file. */
static bool next_in_archive(task *t, walk *w, slice *path)
{
    for (;;) {
        bool is_regular;
        if (!archive_next(t, w->archive, path, &is_regular))
            return false;
        if (!path->data)
            return true;
        if (!refuse_office_member(t, w->container, *path))
            return false;
        if (is_overlong(*path))
            return fail_data(t, "%s: a path in it is over the limit of 4,095 bytes or 100 folders",
                             shown_path(w->container).text);
        bool is_included = false;
        if (!is_hidden_path(*path) && !check_included(t, w, *path, &is_included))
            return false;
        if (!is_included)
            continue;
        if (!name_member(t, w, *path))
            return false;
        if (is_regular)
            return w->layout->is_complete || layout_add(t, w->layout, *path);
        note_file(&w->notes, NOTE_LINK, shown_path(w->name.items).text);
    }
}

static bool next_in_folder(task *t, walk *w, slice *path)
{
    while (w->listed < strings_count(&w->listing)) {
        *path = strings_at(&w->listing, w->listed++);
        bool is_included;
        if (!check_included(t, w, *path, &is_included))
            return false;
        if (is_included)
            return name_member(t, w, *path);
    }
    *path = (slice){0};
    return true;
}

static bool leave(task *t, walk *w)
{
    layout *l = w->layout;
    bool was_complete = l->is_complete;
    l->is_complete = true;
    if (!l->files.count && w->first_excluded.count)
        return fail_data(t, "%s: --include matches none of its paths, which look like '%s'",
                         shown_path(w->container).text, shown_path(w->first_excluded.items).text);
    if (!was_complete && layout_revises_roles(l)) {
        if (w->file->descriptor < 0)
            return fail_data(t,
                             "%s: only the end of this archive shows which of its files are "
                             "data, and a pipe cannot be read twice; give it as a file, or use "
                             "--include and --format",
                             shown_path(w->container).text);
        w->must_repeat = true;
    }
    walk_end(w);
    return true;
}

/* A document is labelled by its folder. Where labels are optional, a folder without subfolders
 * counts as a class only if other paths are given too. */
static slice folder_label(const walk *w, slice path)
{
    if (parent_path(path).size)
        return base_name(parent_path(path));
    bool is_class = w->layout->needs_classes ||
                    (w->input->data->paths.count > 1 && !w->layout->folders.items[0].has_subfolder);
    return is_class ? buffer_slice(&w->root_label) : slice_of("");
}

static bool next_in_container(task *t, walk *w, member *m)
{
    slice path;
    if (!(w->archive ? next_in_archive(t, w, &path) : next_in_folder(t, w, &path)))
        return false;
    if (!path.data)
        return leave(t, w);
    if (w->next_file == w->layout->files.count)
        return fail_data(t, "%s changed while it was read", shown_path(w->container).text);
    m->role = layout_role(w->layout, w->next_file++);
    m->name = buffer_slice(&w->name);
    m->label = folder_label(w, path);
    if (m->role == MEMBER_PASSED_OVER) {
        note_file(&w->notes, NOTE_PASSED_OVER, shown_path(w->name.items).text);
        return true;
    }
    if (m->role == MEMBER_DOCUMENT)
        return !w->archive || (m->stream = archive_member(t, w->archive, m->name.data));
    const char *name = copy_text(t, m->name); /* places in messages refer to it later */
    if (!name)
        return false;
    m->stream = w->archive ? archive_member(t, w->archive, name) : stream_open_file(t, name);
    bool is_an_archive;
    if (!open_contents(t, w, &m->stream, path, &is_an_archive))
        return false;
    return !is_an_archive ||
           fail_data(t, "%s is an archive within a folder or archive; give it as DATA itself",
                     shown_path(name).text);
}

bool walk_next(task *t, walk *w, member *m)
{
    *m = (member){.role = MEMBER_PASSED_OVER};
    while (m->role == MEMBER_PASSED_OVER) {
        if (!w->layout && w->next_path == w->input->data->paths.count)
            return true;
        if (!(w->layout ? next_in_container(t, w, m)
                        : open_path(t, w, w->input->data->paths.items[w->next_path++], m)))
            return false;
    }
    return true;
}

/* `stage` names the work for the progress callback, or is NULL. */
static bool list_rest(task *t, walk *w, const char *stage)
{
    slice path;
    do
        if (!next_in_archive(t, w, &path) ||
            (stage && !report_progress(t, stage, w->file->position, w->file->size)))
            return false;
    while (path.data);
    return leave(t, w);
}

void walk_finish_listing(task *t, walk *w)
{
    if (w->archive && w->layout && !w->layout->is_complete && w->file->descriptor >= 0)
        list_rest(t, w, NULL);
}

bool list_archives(task *t, const input *in, layout *layouts)
{
    walk w = {.input = in, .layouts = layouts};
    bool ok = true;
    while (ok && w.next_path < in->data->paths.count) {
        const char *path = in->data->paths.items[w.next_path++];
        if (!is_rereadable(path) || is_folder(path))
            continue;
        member m = {0};
        ok = open_path(t, &w, path, &m) && (!w.archive || list_rest(t, &w, "listing"));
        stream_close(m.stream);
        walk_end(&w);
    }
    return ok;
}
