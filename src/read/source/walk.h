/* Goes through the paths of a job, and through the folders and archives among them. */
#pragma once

#include "read/input.h"
#include "read/notes.h"
#include "read/source/archive.h"
#include "read/source/layout.h"

/* Valid until the next one is asked for. */
typedef struct member {
    member_role role; /* MEMBER_PASSED_OVER after the last */
    slice name;       /* with its container's path; a NUL follows */
    slice label;      /* of a document */
    stream *stream;   /* the caller's to close; NULL for a document that is a file of its own */
} member;

/* It starts as zeros but for the first three fields. */
typedef struct walk {
    const input *input;
    layout *layouts;    /* by path; they outlast a pass */
    const watch *watch; /* optional; with it, pipes are live */
    size_t next_path;
    notes notes;
    bool must_repeat;

    /* The folder or archive in hand. */
    layout *layout;
    const char *container;
    stream *file, *archive_stream;
    unpacker *archive;
    string_list listing;
    size_t listed, next_file;
    buffer name, root_label, first_excluded;
} walk;

bool walk_next(task *t, walk *w, member *m);

/* Completes the layouts of the archives that can be read twice, so that no pass must be repeated.
 */
bool list_archives(task *t, const input *in, layout *layouts);

/* After a failure: reads the remaining names of the archive in hand. They may show that the file
 * which failed was no data, and set must_repeat. */
void walk_finish_listing(task *t, walk *w);
void walk_end(walk *w);

/* Whether the latest member is the job's only file. */
bool walk_has_one_file(const walk *w);
