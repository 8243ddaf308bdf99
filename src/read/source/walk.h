/* Goes through the paths of a job, and through the folders and archives among them. */
#pragma once

#include "read/input.h"
#include "read/notes.h"
#include "read/source/archive.h"
#include "read/source/layout.h"

/* One file of the input. Its slices last until the next call of walk_next. */
typedef struct member {
    member_role role; /* MEMBER_PASSED_OVER after the last */
    slice name;       /* with its container's path; a NUL follows */
    slice label;      /* of a document */
    stream *stream;   /* the caller's to close; NULL for a document that is a file of its own */
} member;

/* Set the first three fields, and zero the rest. */
typedef struct walk {
    const input *input;
    layout *layouts;            /* one for each path; kept when a pass is repeated */
    const atomic_bool *stopped; /* optional; see stream_open_live */
    size_t next_path;
    notes notes;
    bool must_repeat; /* files of an archive were read in the wrong role */

    /* The current folder or archive. */
    layout *layout;
    const char *container;
    stream *file, *archive_stream;
    unpacker *archive;
    string_list listing;
    size_t listed, next_file;
    buffer name, root_label, first_excluded;
} walk;

bool walk_next(task *t, walk *w, member *m);

/* Completes the layouts of the archives that can be read twice, so no pass must be repeated. */
bool list_archives(task *t, const input *in, layout *layouts);

/* After a failure, reads the remaining names of the current archive. If they show that the failing
 * file is not data after all, this sets must_repeat. */
void walk_finish_listing(task *t, walk *w);
void walk_end(walk *w);

/* Whether the latest member is the job's only file. */
bool walk_has_one_file(const walk *w);
