/* The round that prepares: it turns documents into lots of weighted vectors, which the workers
 * keep.
 *
 * In a lot, feature 0 is the bias's constant 1, and a model's features follow. */
#pragma once

#include "classify/model.h"
#include "classify/rounds/message.h"
#include "learn/examples.h"

/* What the lots of one training have in common. */
typedef struct lot_shape {
    uint64_t plan;           /* the id of the request that made them */
    size_t features, shared; /* with the bias; each of the others is in one document only */
    size_t classes;
} lot_shape;

/* A held-out document has two rows: one to train on, and one as a new document would be. */
typedef enum row_role { ROW_TRAINED, ROW_HELD, ROW_SCORED } row_role;

typedef struct lot_row {
    example example;
    row_role role;
    float known; /* the share of its words that other documents have */
} lot_row;

typedef ARRAY(lot_row) lot_rows;

/* The model has its features and its classes. Documents are held out by a hash of their terms, so
 * that copies stay together. `class_weights` has a number for each class. */
bool prepare_request(task *t, const termsift_model *m, size_t shared_terms, double held_share,
                     const float *class_weights, binary_writer *w);

/* Gives no lot if there are no documents, and several if there are many. */
bool answer_prepare(task *t, message *request, const input *in, message_sink out);

/* Appends the lot's rows. */
bool lot_get(task *t, message *m, lot_shape shape, lot_rows *rows);
