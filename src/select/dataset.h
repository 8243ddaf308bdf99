/* A labelled matrix, with the counts and indexes that all its one-against-the-rest problems share.
 * Once prepared it is read-only, so threads may share it. */
#pragma once

#include "corpus/lnc_index.h"
#include "folds/sides.h"
#include "select/settings.h"
#include "select/siblings.h"

/* The caller sets `settings`, and zeroes the other fields. */
typedef struct dataset {
    const selection_settings *settings;
    matrix matrix;
    counts counts;
    id_array order;        /* from canonical_order */
    sibling_sets siblings; /* only under --siblings */
    size_t lnc_scores;     /* how many scores of weights the methods have */
    lnc_index weights;     /* only if they have some */
} dataset;

/* Reads the labelled documents, and prepares them. */
bool dataset_read(task *t, const input *in, const text_request *terms, size_t lnc_scores,
                  dataset *d);

/* Fills in the other fields of a dataset whose matrix is set. */
bool dataset_prepare(task *t, dataset *d, size_t lnc_scores);

/* Seeded by the class's name, so that its results do not depend on which other classes are run. */
random_stream class_random(const task *t, const counts *c, uint32_t class);

/* The class's documents and the rest's, shuffled, and sampled if the settings say so. */
bool dataset_sides(task *t, const dataset *d, uint32_t class, sides *s);
