/* Reads all of a job's data, on its threads, and hands each document to a sink. */
#pragma once

#include "read/batches.h"

/* Each thread has its own state, called a part. Batches reach the parts in no fixed order. */
typedef struct sink {
    void *context;

    /* Optional. A pass may start over, with new parts; this precedes each start. */
    void (*begin)(void *context);

    /* A part is `part_size` zeroed bytes, which the optional `init_part` completes. */
    size_t part_size;
    bool (*init_part)(task *t, void *context, void *part);

    bool (*take)(task *t, void *part, const document *d, text_faults *faults);

    /* Optional. `records` includes those that were skipped. */
    bool (*end_batch)(task *t, void *part, uint64_t sequence, uint64_t records);

    /* Optional; on the part's thread, after its last batch. */
    bool (*finish_part)(task *t, void *part);

    /* Optional; frees whatever is not in the job's pool. Called even if init_part failed. */
    void (*close_part)(void *part);

    /* Optional; on the part's thread after end_batch, for one batch at a time, in input order, up
     * to the first that fails. A document's number is earlier_records + record + 1. With it, the
     * pass is never restarted, and a pipe's records are handed on as they arrive. */
    bool (*deliver)(task *t, void *part, uint64_t earlier_records);

    label_use labels;
    bool is_silent; /* for a second pass, which has nothing new to say about the input */
} sink;

typedef struct reading {
    ARRAY(void *) parts;
    string_list class_names;    /* sorted */
    uint32_t *class_order;      /* maps a document's class ids into class_names */
    string_list kept_names;     /* as the first file with columns spells them */
    uint64_t documents, labels; /* the latter in all documents together */
    const char *label_file;     /* the name of that of --labels, or NULL */
    uint64_t sampled_from;      /* 0 without --sample */
    inputs_seen seen;
    notes notes;
    phrase filter_advice; /* if there are no documents: see advise_on_filters */
} reading;

#define WHERE_LABELS_ARE "name their column with --label, or their file with --labels"

/* Warns of oddities in the input. Having no documents is not an error here. The result's memory
 * belongs to the task's pool. */
bool read_documents(task *t, const input *in, const sink *s, reading *result);

/* Lets a job read the input more than once. If it has a pipe, this reads it into memory. */
bool make_repeatable(task *t, input *in, label_use labels);

bool refuse_count_files(task *t, const reading *r);     /* fails if any were read */
bool fail_without_documents(task *t, const reading *r); /* always fails, saying why */

/* Warns of doubtful labels among `class_names`, which are those that were read and kept. */
bool check_labels_read(task *t, const input *in, const reading *r, const string_list *class_names);

/* The one line that says what was read. SIZE_MAX leaves the classes or the terms out. */
bool report_reading(task *t, const reading *r, uint64_t documents, size_t classes, size_t terms);

/* All of the above, for a job that needs at least one document and reports no classes or terms. */
bool read_collection(task *t, const input *in, const sink *s, reading *r);
