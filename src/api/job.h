/* The frame of every public job: it resolves the options, guards the inputs, runs the job, and
 * frees what is left. Only api/ reads a job's options; the layers below get typed requests. */
#pragma once

#include "options/options.h"
#include "platform/output_file.h"
#include "table/table.h"

enum { MOST_OUTPUTS = 5 };

/* The arguments of a public function. Those that it lacks are NULL. */
typedef struct call {
    const char *command; /* options that it does not take are ignored; NULL ignores none */
    const termsift_options *options; /* within the job: its own copy, never NULL */
    const termsift_data *data;
    const termsift_model *model;
    const termsift_vectorizer *vectorizer;
    const char *text; /* a query, or the name of a score or command */
    const char *path; /* of the output */
    FILE *stream;
    const void *other;

    /* Results. They are NULL unless the job succeeds. */
    termsift_table **table;
    termsift_model **new_model;
    termsift_matrix **matrix;

    input input;               /* the data with its settings, which run_job fills in */
    string_list class_options; /* those behind the input's choice of classes, as they are stored */
    output_file files[MOST_OUTPUTS]; /* closed when the job ends */
} call;

typedef bool job_function(task *t, call *c);

termsift_status run_job(job_function *run, call c, termsift_error *error);

/* Makes the input's choice of classes from the options. `stored` is NULL, or has those of the model
 * or the lists that `origin` names. run_job has called it without any. */
bool choose_labels(task *t, call *c, const string_list *stored, const char *origin);

/* Gives the caller the table. It accepts NULL, the result of a step that failed. */
bool return_table(task *t, call *c, termsift_table *table);

/* Adds the rules, the word lists and the test set that the options name. */
bool guard_option_files(task *t, overwrite_guard *guard, const termsift_options *o);

/* Calls back in the caller's locale. Fails if the callback cancels the job. */
bool give_bytes(task *t, termsift_shard_callback *callback, void *user, size_t index, slice bytes);
