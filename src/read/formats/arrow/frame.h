/* A data frame in memory: the record batches of an Arrow stream, held as they came. */
#pragma once

#include "base/task.h"
#include "read/formats/arrow/abi.h"

#define FRAME_NAME "the data frame"

typedef struct record_batch {
    arrow_array array;
    uint64_t first; /* the rows before it */
} record_batch;

typedef struct frame {
    arrow_schema schema;
    ARRAY(record_batch) batches; /* none is empty */
    uint64_t rows;
} frame;

/* Its `open` takes the frame from the source's `details`, and needs no stream. */
extern const struct format arrow_format;

/* Fills a zeroed frame with all that the stream has. Release both, even after a failure. */
bool frame_drain(task *t, arrow_stream *from, frame *f);
void frame_release(frame *f);

/* The record batch that has a row, which counts from 0. */
const record_batch *frame_find(const frame *f, uint64_t row);
