/* A self-contained page, built in memory. */
#pragma once

#include "base/wording.h"
#include "platform/output_file.h"

/* How every page starts, and so how an earlier one is known. */
#define PAGE_START "<!DOCTYPE html>\n<!-- a termsift report -->\n"

/* It remembers a failure, so that it is checked once, at the end. */
typedef struct html {
    task *task;
    buffer text;
    bool failed;
} html;

/* For our own markup and words only. */
void html_put(html *h, const char *markup);
void html_print(html *h, const char *format, ...) PRINTF_LIKE(2);

/* Users' text, with control characters and invalid bytes shown as escapes. */
void html_text(html *h, slice text);

/* The same, kept from reordering its neighbours: by an element, or where there can be none, as in
 * a title, by Unicode's isolates. */
void html_name(html *h, slice text);
void html_plain_name(html *h, slice text);

/* All up to the content. `subject` is users' text. */
void html_begin(html *h, const char *title, slice subject);

/* Ends the page, and commits the file. */
bool html_save(html *h, output_file *file);

/* "12%", with more digits near the ends, so that only none is 0% and only all is 100%. */
phrase html_percentage(double part, double whole);
