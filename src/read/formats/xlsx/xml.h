/* Streams one XML part of a workbook through expat, within limits that bound expat's memory.
 *
 * A reader sees the children of the root, and of each element that it enters; all else is passed
 * over. Names come without their prefixes, so the Strict and Transitional namespaces are alike. */
#pragma once

#include "read/source/stream.h"

typedef struct xml xml;

/* Set the first four fields, and zero the rest. */
struct xml {
    bool (*on_start)(task *t, xml *x, const char *name);
    bool (*on_end)(task *t, xml *x); /* optional: of an element that was entered, at its depth */
    void *context;
    const char *stage; /* for the progress callback; or NULL */

    stream *part;   /* NULL if the zip file has no such part */
    unsigned depth; /* 1 within the root */
    bool is_done;   /* a handler sets this if it needs no more; else the part's end does */

    struct XML_ParserStruct *parser;
    task *task;
    const char **attributes;
    unsigned entered;
    buffer *text;
    size_t text_start;
    string_set names;
    uint64_t parsed;
    bool is_paused, has_failed;
};

/* xml_close must follow, even after a failure. */
bool xml_open(task *t, xml *x, const stream *file, slice path);
void xml_close(xml *x);

/* Parses until a handler pauses, or until it is done; then the part's checksum has been checked. */
bool xml_run(task *t, xml *x);

/* All three steps. A missing part is like an empty one. */
bool xml_read(task *t, xml *x, const stream *file, slice path);

/* False only if no name or text in the part has this ASCII word. It is much quicker than parsing.
 */
bool xml_may_have(task *t, const stream *file, slice path, const char *word, bool *may_have);

/* For on_start. A missing attribute has NULL data. */
slice xml_attribute(const xml *x, const char *name);
void xml_enter(xml *x);

/* For on_start: appends the element's text, with Excel's escapes such as _x000D_ decoded. */
void xml_take_text(xml *x, buffer *out);

/* For on_start within a string: takes the text of its runs, but not their phonetic readings. */
void xml_take_runs(xml *x, const char *name, buffer *out);

/* For on_end. */
void xml_pause(xml *x);

/* Decodes those escapes in place, from `start` on. */
void decode_escapes(buffer *text, size_t start);

/* Sets an error that names the part, and returns false. */
bool xml_damaged(task *t, const xml *x, const char *cause);

static inline bool is_named(const char *name, const char *wanted)
{
    return *name == *wanted && strcmp(name, wanted) == 0;
}
