/* A self-contained HTML page, built in memory. Writing to a page returns no status: the page
 * remembers a failure, and html_save reports it. */
#pragma once

#include "base/wording.h"
#include "platform/output_file.h"

/* The first bytes of every page, by which an earlier report is recognised. */
#define PAGE_START "<!DOCTYPE html>\n<!-- a termsift report -->\n"

typedef struct html {
    task *task;
    const char *title;
    buffer subject, text, styles;
    ARRAY(const char *) scripts;
    bool has_charts;
    bool failed;
    buffer escaped[4]; /* the latest results of the escaping functions, reused in turn */
    size_t escape_count;
} html;

/* These append markup as it is. Users' text must first pass through one of the functions below. */
void html_put(html *h, const char *markup);
void html_print(html *h, const char *format, ...) PRINTF_LIKE(2);

/* These return users' text as markup, with control characters and invalid bytes shown as escapes.
 * The page owns the results and keeps the last four, so one html_print can take that many.
 * html_bdi also keeps right-to-left text from reordering its neighbours; html_isolated does the
 * same by Unicode's isolates, for titles and attributes, which cannot hold an element. */
const char *html_escaped(html *h, slice text);
const char *html_bdi(html *h, slice text);
const char *html_isolated(html *h, slice text);
const char *html_percentage(html *h, double part, double whole); /* "12%", "&lt;0.1%" */

/* JSON for a script, which reads it with termsift.data(id). Between these two, write numbers and
 * punctuation with html_print, and every string with html_put_json. That adds the quotes, and shows
 * control characters and invalid bytes as html_escaped does. */
void html_data_begin(html *h, const char *id);
void html_put_json(html *h, slice text);
void html_data_end(html *h);

/* A page's own files of assets/, such as asset_select_js from "assets/select.js.h". The policy
 * admits no other script. They follow page.css and page.js, and after html_use_charts also D3,
 * labels.js, plot.js and plot.css. */
void html_use_style(html *h, const char *style);
void html_use_script(html *h, const char *script);
void html_use_charts(html *h);

/* Names the page. --title replaces `title`, which must last. `subject` is users' text. */
void html_begin(html *h, const char *title, slice subject);

/* Adds the heading and the job's warnings, and commits the file. */
bool html_save(html *h, output_file *file);
