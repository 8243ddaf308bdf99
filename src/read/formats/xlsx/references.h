/* The names of cells, such as C5. Columns count from 0 and rows from 1. */
#pragma once

#include "base/wording.h"

enum { MOST_SHEET_COLUMNS = 16384 };

/* A column past the limit is given as MOST_SHEET_COLUMNS. */
static inline bool parse_reference(slice name, uint32_t *column, uint32_t *row)
{
    size_t letters = 0;
    uint32_t number = 0;
    for (; letters < name.size && is_letter(name.data[letters]); letters++)
        number = MIN(number * 26 + (name.data[letters] & 31), MOST_SHEET_COLUMNS + 1);
    uint64_t digits;
    if (!letters || !parse_whole(slice_from(name, letters), &digits) || digits > UINT32_MAX)
        return false;
    *column = number - 1;
    *row = (uint32_t)digits;
    return true;
}

static inline phrase reference_text(uint32_t column, uint32_t row)
{
    char letters[8] = "";
    char *start = letters + sizeof letters - 1;
    for (column++; column; column = (column - 1) / 26)
        *--start = (char)('A' + (column - 1) % 26);
    phrase name;
    snprintf(name.text, sizeof name.text, "%s%u", start, row);
    return name;
}
