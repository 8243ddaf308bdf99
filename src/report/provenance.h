/* What a report says of its input and settings. It leaves out the input's folders, which mean
 * nothing to a recipient, and the options that cannot change a result. */
#pragma once

#include "corpus/counts.h"
#include "read/data.h"
#include "report/html.h"

/* Begins the page, with the input's name as its subject. */
void begin_page_about(html *h, const char *title, const termsift_data *data);

/* Entries of a description list. */
void describe_input(html *h, const termsift_data *data, const counts *c);
void describe_terms(html *h, const text_settings *s);
void describe_options(html *h);

/* Ends a sentence about the documents with where they came from. */
void describe_source(html *h, const termsift_data *data);
