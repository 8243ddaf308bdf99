/* What a report says of its input and settings. It leaves out the input's folders, which mean
 * nothing to a recipient, and the options that cannot change a result. */
#pragma once

#include "corpus/counts.h"
#include "read/input.h"
#include "report/html.h"
#include "select/settings.h"

/* An option as it could be typed. The value is NULL for a flag that is on, and empty for one that
 * is off. */
typedef struct given_option {
    const char *name, *value;
    bool is_users_text;
} given_option;

typedef struct provenance {
    const input *input;
    ARRAY(given_option) options;
} provenance;

/* Begins the page, with the input's name as its subject. */
void begin_page_about(html *h, const char *title, const provenance *from);

/* The last section of a page is a description list. describe_input opens the section with the
 * corpus, describe_terms adds an entry, and describe_options adds the last entry and closes it. */
void describe_input(html *h, const provenance *from, const counts *c,
                    const selection_settings *settings);
void describe_terms(html *h, const text_settings *s);
void describe_options(html *h, const provenance *from);

/* Ends a sentence about the documents with where they came from. */
void describe_source(html *h, const provenance *from);
