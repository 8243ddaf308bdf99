/* What a job reads, and how: the caller's data with the reading options resolved. */
#pragma once

#include "read/data.h"

enum { BAD_ROWS_ERROR, BAD_ROWS_SKIP }; /* in the order of the option's choices */

/* The fields are named as the options are. A NULL text or NUL character is one that is not set. */
typedef struct read_settings {
    const char *format, *encoding;
    const char *text, *label, *id, *keep;
    text_list include, where;
    uint64_t skip_lines, sample;
    unsigned bad_rows;
    char delimiter, quote, label_separator;
    bool no_header;

    /* Given, even as "none" or "false", so that nothing is to be guessed. */
    bool has_delimiter, has_quote, has_no_header;

    bool needs_body_and_topics; /* leaves out the Reuters stories that lack either */
} read_settings;

typedef struct input {
    const termsift_data *data; /* may be NULL, which reading refuses */
    read_settings settings;
} input;
