/* Where a sheet's header is, and which rows around it are no documents. */
#pragma once

#include "read/first_rows.h"

/* How many of the row's cells are names that are looked for. One that was given counts thrice. */
size_t count_names(const read_settings *settings, const first_row *row);

/* The index of the header: 0, unless the rows above another are plainly titles. */
size_t find_header(const read_settings *settings, const first_rows *f);

/* A row below the first that the table may well start with, although that is not plain; or 0. */
size_t find_likely_start(const read_settings *settings, const first_rows *f);

/* The commonest number of cells in a row. */
size_t usual_width(const first_rows *f);

/* How many of the rows under the header plainly describe the columns: types, roles or questions. */
size_t count_descriptions(const first_rows *below, bool may_be_questions);

/* Whether the first row under the header may be such a row, going by its label. */
bool may_be_description(const first_rows *below, size_t label);

/* Whether the row taken for the header is more like the rows below it than like their names. */
bool looks_like_document(const read_settings *settings, const first_row *header,
                         const first_rows *below);
