/* All that it takes to label raw text. docs/file-formats.md has the layout of its file. */
#pragma once

#include "classify/calibration.h"
#include "classify/classifier.h"

struct termsift_model {
    pool memory;
    text_settings settings;
    string_set terms; /* by feature */
    string_list class_names;
    uint32_t *class_sizes;
    uint64_t documents;
    const learner *learner;
    string_list setting_names, setting_values; /* how it was trained */
    classifier classifier;
    calibration calibration;
};

/* Gives the caller a model that outlives the job. */
bool model_hand_over(task *t, const termsift_model *made, termsift_model **result);

/* Crammer and Singer's SVM, where only the differences between scores have a meaning. */
bool model_is_joint(const termsift_model *m);

/* Refuses tokenizer options that contradict the model. */
bool model_check_options(task *t, const termsift_model *m);

/* Refuses text for a model of vectors, and the reverse. */
bool model_check_input(task *t, const termsift_model *m, bool is_vectors);

/* The whole file. */
bool model_encode(task *t, const termsift_model *m, buffer *bytes);
bool model_decode(task *t, const char *name, slice bytes, termsift_model *m);
bool model_read(task *t, const char *path, termsift_model *m);
