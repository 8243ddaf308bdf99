/* The bytes that pass between the driver and the workers of a training in rounds. Only the same
 * version of termsift reads them, so their layout may change. */
#pragma once

#include "base/binary.h"

/* Each request, then what answers it. */
typedef enum message_type {
    MESSAGE_COUNT,
    MESSAGE_CENSUS,
    MESSAGE_PREPARE,
    MESSAGE_LOT,
    MESSAGE_SOLVE,
    MESSAGE_SUMS,
    MESSAGE_TYPES
} message_type;

typedef struct message {
    message_type type;
    uint64_t answers_to; /* the id of a request; 0 in a request */
    binary_reader fields;
    slice bytes;
} message;

/* It is the checksum. */
uint64_t message_id(slice bytes);

/* binary_finish completes the message. */
binary_writer message_begin(task *t, message_type type, uint64_t answers_to);

/* The message borrows the bytes. */
bool message_open(task *t, slice bytes, message *m);

/* Fails unless the message has this type, and answers this request. */
bool message_expect(task *t, const message *m, message_type type, uint64_t request);

/* Fails if a read failed, or if bytes are left over. */
bool message_close(task *t, const message *m);

/* Receives a message that a worker has made. */
typedef struct message_sink {
    bool (*take)(task *t, void *context, slice bytes);
    void *context;
} message_sink;

/* Finishes the message, hands it over and releases it. */
bool message_send(task *t, binary_writer *w, message_sink out);
