/* What the sheets of an xlsx file share: their list, the strings and the number formats. */
#pragma once

#include "read/source/stream.h"

/* Batches point into these, and may outlast the file. */
typedef struct shared_strings {
    atomic_size_t holders;
    string_list list;
} shared_strings;

shared_strings *hold_strings(shared_strings *strings);
void let_go_of_strings(void *strings);

typedef struct workbook {
    const stream *file;
    string_list sheet_names, sheet_paths; /* in the order of the tabs */
    ARRAY(bool) is_hidden;
    shared_strings *strings;
    ARRAY(uint8_t) styles; /* the number_style of each cell format */
    bool counts_from_1904;
    bool asks_to_calculate; /* as soon as it is opened: its formulas' values may be stand-ins */
} workbook;

/* `w` starts as zeros. release_workbook must follow, even after a failure. */
bool read_workbook(task *t, workbook *w, const stream *file);
void release_workbook(workbook *w);
