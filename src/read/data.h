/* The public description of a job's input. */
#pragma once

#include "read/document.h"

/* The text of a document that `is_packed` is a series of these, without alignment. */
typedef struct packed_feature {
    uint32_t column;
    float value;
} packed_feature;

/* A document in memory: from the caller, or drawn by --sample. */
typedef struct stored_document {
    slice *fields;
    size_t field_count;
    document_attributes attributes; /* is_labelled is false only if the labels are unknown */
    slice labels;                   /* each followed by a NUL */
    const string_list *kept_names;
    bool is_vector, is_packed;
    const char *file; /* where it came from, for messages; or NULL */
    uint64_t line;    /* without a file: its number among the documents */
} stored_document;

struct termsift_data {
    pool memory;
    text_list paths;
    ARRAY(stored_document) documents;
};

/* Points the document's slices at copies, in one allocation that starts at its fields. */
bool store_document(task *t, stored_document *d);
