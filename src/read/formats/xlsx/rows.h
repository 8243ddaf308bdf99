/* Packs a sheet's rows into a batch's bytes, and turns them into cells of text. */
#pragma once

#include "read/first_rows.h"
#include "read/formats/format.h"
#include "read/formats/xlsx/sheet.h"

/* A source's details: what its values mean. */
typedef struct value_rules {
    bool counts_from_1904;
    bool zeros_are_stand_ins; /* a formula's 0 was stored by a program that does not calculate */
} value_rules;

/* Appends a row, and adds to `weight` the bytes that it stands for. */
bool pack_row(task *t, const sheet_row *row, buffer *packed, size_t *weight);

/* Packs the sheet's first rows after the `skipped` ones, and copies them to `first`. */
bool take_first_rows(task *t, sheet *from, uint64_t skipped, value_rules *rules, buffer *packed,
                     first_rows *first);

/* Removes the first `count` rows. */
void drop_rows(buffer *packed, size_t count);

/* Parses a batch whose bytes are packed rows. */
bool parse_packed_rows(parser *p, const batch *b);
