/* Finds the records in JSON that is not one object a line, as it arrives. One thread does this
 * alone, so it follows only brackets and strings; the records are checked when they are parsed. */
#pragma once

#include "base/wording.h"
#include "simd/kernels.h"

/* Set `kernels`, and zero the rest. */
typedef struct json_scanner {
    const kernels *kernels;
    size_t at, depth;
    bool is_in_string;
    char latest;       /* byte outside strings and white space */
    const char *fault; /* why the scan cannot go on from `at` */
} json_scanner;

/* A byte outside strings and white space; a string's opening quote stands for it. */
typedef struct json_mark {
    char byte, before;
    size_t at, level; /* a bracket is at the level of the value that it opens or closes */
} json_mark;

/* Finds the next mark up to that level. False at a fault, or if more text is needed. */
bool json_scan(json_scanner *s, slice text, size_t deepest, json_mark *mark);

/* Each is also the level of its records. */
typedef enum json_shape { JSON_OBJECTS, JSON_ARRAY, JSON_KEYED_ARRAY } json_shape;

typedef struct json_span {
    size_t start, end;
} json_span;

/* Set the scanner's kernels and the shape, and zero the rest. */
typedef struct json_splitter {
    json_scanner scanner;
    json_shape shape;
    enum { JSON_BETWEEN, JSON_IN_KEY, JSON_IN_RECORD } state;
    size_t start; /* of that key or record */
    bool is_in_array, has_records, is_among_records;
    phrase key, records_key;
    phrase problem; /* ends the file */
    size_t problem_at;
} json_splitter;

/* Finds the next record, or the first byte of a value that stands in place of one. False at a
 * problem, or if more text is needed. Each call's text starts with that of the call before. */
bool json_split(json_splitter *s, slice text, json_span *record);

/* Sets the problem if the text, all of which was split, may not end here. */
void json_split_end(json_splitter *s, slice text);

/* Returns how many bytes must be taken off the start of the text before the next call. */
size_t json_split_drop(json_splitter *s, slice text);
