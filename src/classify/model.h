/* All that it takes to label raw text. A model never changes, so threads may share one.
 * model_file.c has the layout of its file. */
#pragma once

#include "classify/calibration.h"
#include "classify/rejection.h"
#include "features/block.h"
#include "learn/learner.h"
#include "platform/overwrite_guard.h"
#include "read/input.h"

enum { MOST_TRAINING_OPTIONS = 1000, MOST_COLUMN_NAMES = 1 << 20 };

/* Options as they could be typed, for people to read. */
typedef struct named_values {
    string_list names, values;
} named_values;

enum { MOST_NOTES = 1000 };

struct termsift_model {
    pool memory;
    feature_block block;
    predictor predictor;
    calibration calibration;
    rejection rejection;
    string_list class_names;
    hierarchy hierarchy;
    uint32_t *class_sizes;
    uint64_t documents;
    const learner *learner;
    named_values training;
    named_values notes; /* of the programs that saved it; the library gives them no meaning */
    column_names columns;
    string_list class_options; /* see class_request_store */
    overwrite_guard inputs;    /* the files that it was trained on */
    buffer file; /* if it was just trained: what model_encode made, to tell its size */
};

static inline const text_settings *model_settings(const termsift_model *m)
{
    return &m->block.settings;
}

/* Gives the caller a model that outlives the job. */
bool model_hand_over(task *t, const termsift_model *made, termsift_model **result);

/* A model that knows of no other text column has the one called "text". Its file leaves that out,
 * so that the same texts give the same bytes, whether or not they came in a table. */
bool model_complete_columns(task *t, termsift_model *m);

/* Crammer and Singer's SVM, where only the differences between scores have a meaning. */
bool model_is_joint(const termsift_model *m);

/* Refuses text for a model of vectors, and the reverse. */
bool model_check_input(task *t, const termsift_model *m, bool is_vectors);

/* The whole file, in the newest version. Decoding takes any version, and checks all of it. */
bool model_encode(task *t, const termsift_model *m, buffer *bytes);
bool model_decode(task *t, const char *name, slice bytes, termsift_model *m);
bool model_read(task *t, const char *path, termsift_model *m);
