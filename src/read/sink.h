/* Reads all of a job's data, on its threads, and hands each document to a sink. */
#pragma once

#include "read/batches.h"
#include "read/document.h"

/* Each thread has a part of its own. Batches reach the parts in no fixed order. */
typedef struct sink {
    void *context;
    void *(*open_part)(task *t, void *context);
    bool (*take)(task *t, void *part, const document *d, text_faults *faults);

    /* Optional. `records` includes those that were skipped. */
    bool (*end_batch)(task *t, void *part, uint64_t sequence, uint64_t records);

    /* Optional; on the part's thread, after its last batch. */
    bool (*finish_part)(task *t, void *part);

    /* Optional; frees whatever is not in the job's pool. Due for every part that was opened. */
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
    string_list class_names; /* sorted */
    uint32_t *class_order;   /* from a document's class ids to those */
    string_list kept_names;  /* as the first file with columns spells them */
    uint64_t documents;
    uint64_t sampled_from; /* 0 without --sample */
    inputs_seen seen;
    notes notes;
} reading;

/* Reports what it noticed. It does not fail for lack of documents; see fail_without_documents. */
bool read_documents(task *t, const input *in, const sink *s, reading *result);

bool refuse_count_files(task *t, const reading *r);
bool fail_without_documents(task *t, const reading *r);

/* The one line that says what was read. SIZE_MAX leaves the classes or the terms out. */
bool report_reading(task *t, const reading *r, uint64_t documents, size_t classes, size_t terms);
