/* A matrix, and what the two-class problems that are drawn from it share. */
#pragma once

#include "corpus/lnc_index.h"
#include "folds/sides.h"
#include "select/settings.h"

/* It starts as zeros but for the settings. */
typedef struct dataset {
    const selection_settings *settings;
    matrix matrix;
    counts counts;
    id_array order;    /* canonical */
    lnc_index weights; /* only if `needs_weights` */
} dataset;

/* Reads the labelled documents, and prepares them. */
bool dataset_read(task *t, const input *in, const text_request *terms, bool needs_weights,
                  dataset *d);

/* Completes a dataset that has its matrix. */
bool dataset_prepare(task *t, dataset *d, bool needs_weights);

/* One stream for each class, so that its results do not depend on which others are asked for. */
random_stream class_random(const task *t, const counts *c, uint32_t class);

/* The class's documents and the rest's, shuffled, and sampled if the settings say so. */
bool dataset_sides(task *t, const dataset *d, uint32_t class, sides *s);
