/* A self-contained HTML page, built in memory. Writing to a page returns no status: the page
 * remembers a failure, and html_save reports it. */
#pragma once

#include "base/wording.h"
#include "platform/output_file.h"

/* The first bytes of every page, by which an earlier report is recognised. */
#define PAGE_START "<!DOCTYPE html>\n<!-- a termsift report -->\n"

typedef struct html {
    task *task;
    buffer text;
    bool failed;
    buffer escaped[4]; /* the latest results of the escaping functions, reused in turn */
    size_t escape_count;
} html;

/* These append markup as it is. Users' text must first pass through one of the functions below. */
void html_put(html *h, const char *markup);
void html_print(html *h, const char *format, ...) PRINTF_LIKE(2);
void html_vprint(html *h, const char *format, va_list arguments);

/* These return users' text as markup, with control characters and invalid bytes shown as escapes.
 * The page owns the results and keeps the last four, so one html_print can take that many.
 * html_bdi also keeps right-to-left text from reordering its neighbours; html_isolated does the
 * same by Unicode's isolates, for titles and attributes, which cannot hold an element. */
const char *html_escaped(html *h, slice text);
const char *html_bdi(html *h, slice text);
const char *html_isolated(html *h, slice text);
const char *html_percentage(html *h, double part, double whole); /* "12%", "&lt;0.1%" */

/* Writes the head and the page's heading. `subject` is users' text. */
void html_begin(html *h, const char *title, slice subject);

/* Ends the page, and commits the file. */
bool html_save(html *h, output_file *file);
