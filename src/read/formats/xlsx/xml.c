#include "read/formats/xlsx/xml.h"

#include "base/wording.h"
#include "read/source/archive.h"

#include <expat.h>
#include <stdlib.h>
#include <utf8proc.h>

enum {
    CHUNK_SIZE = 64 << 10,
    MOST_DEPTH = 64,
    LONGEST_TOKEN = 1 << 20,
    MOST_NAME_BYTES = 64 << 10,
    LONGEST_TEXT = 16 << 20,
    ESCAPE_SIZE = sizeof "_x000D_" - 1
};

bool xml_damaged(task *t, const xml *x, const char *cause)
{
    return fail_data(t, "%s: the workbook is damaged (%s)", shown_path(x->part->name).text, cause);
}

static bool over_limit(task *t, const xml *x, const char *what)
{
    return fail_data(t, "%s: %s, which is the limit", shown_path(x->part->name).text, what);
}

/* Ends a callback. Expat may make a few more after it is stopped. */
static void settle(xml *x, bool ok)
{
    x->has_failed = !ok;
    if (!ok || x->is_done)
        XML_StopParser(x->parser, XML_FALSE);
}

static bool is_stopped(const xml *x)
{
    return x->has_failed || x->is_done;
}

static const char *without_prefix(const char *name)
{
    for (const char *c = name; *c; c++)
        if (*c == ':')
            return c + 1;
    return name;
}

/* Expat keeps every distinct name. Nearly all in a sheet have two bytes at most, and there are too
 * few of those to count. */
static bool count_name(xml *x, const char *name)
{
    return !name[1] || !name[2] ||
           (string_set_add(x->task, &x->names, slice_of(name), &(uint32_t){0}) &&
            (x->names.list.bytes.count <= MOST_NAME_BYTES ||
             over_limit(x->task, x, "its distinct XML names take over 64 KiB")));
}

static void start_element(void *context, const char *name, const char **attributes)
{
    xml *x = context;
    if (is_stopped(x))
        return;
    bool ok =
        (++x->depth <= MOST_DEPTH || over_limit(x->task, x, "its XML is over 64 levels deep")) &&
        count_name(x, name);
    for (const char **a = attributes; ok && *a; a += 2)
        ok = count_name(x, *a);
    x->attributes = attributes;
    if (x->depth == 1)
        xml_enter(x);
    else if (ok && x->depth == x->entered + 1 && !x->text)
        ok = x->on_start(x->task, x, without_prefix(name));
    settle(x, ok);
}

static void end_element(void *context, const char *name)
{
    (void)name;
    xml *x = context;
    if (is_stopped(x))
        return;
    if (x->depth == x->entered) {
        x->entered--;
        if (x->text)
            decode_escapes(x->text, x->text_start);
        else if (x->on_end)
            settle(x, x->on_end(x->task, x));
        x->text = NULL;
    }
    x->depth--;
}

static void take_characters(void *context, const char *characters, int size)
{
    xml *x = context;
    if (x->text && !is_stopped(x))
        settle(x,
               x->text->count + (size_t)size <= LONGEST_TEXT
                   ? buffer_append(x->task, x->text, (slice){characters, (size_t)size})
                   : over_limit(x->task, x, "a cell, or a row's cells together, take over 16 MiB"));
}

/* Without a DTD there are no entities to expand or to fetch. */
static void refuse_doctype(void *context, const char *name, const char *system, const char *public,
                           int has_subset)
{
    (void)name, (void)system, (void)public, (void)has_subset;
    xml *x = context;
    settle(x, xml_damaged(x->task, x, "its XML has a DTD, which no workbook may have"));
}

slice xml_attribute(const xml *x, const char *name)
{
    for (const char **a = x->attributes; *a; a += 2)
        if (is_named(without_prefix(*a), name) && !slice_starts(slice_of(*a), "xmlns:"))
            return slice_of(a[1]);
    return (slice){0};
}

void xml_enter(xml *x)
{
    x->entered = x->depth;
}

void xml_take_text(xml *x, buffer *out)
{
    xml_enter(x);
    x->text = out;
    x->text_start = out->count;
}

void xml_take_runs(xml *x, const char *name, buffer *out)
{
    if (is_named(name, "t"))
        xml_take_text(x, out);
    else if (is_named(name, "r"))
        xml_enter(x);
}

void xml_pause(xml *x)
{
    XML_StopParser(x->parser, XML_TRUE);
}

/* The UTF-16 unit of the escape at this offset, or -1. */
static int32_t escape_at(const buffer *text, size_t at)
{
    const char *c = text->items + at;
    if (text->count - at < ESCAPE_SIZE || c[0] != '_' || c[1] != 'x' || c[6] != '_' ||
        strspn(c + 2, "0123456789ABCDEFabcdef") != 4)
        return -1;
    return (int32_t)strtol(c + 2, NULL, 16);
}

void decode_escapes(buffer *text, size_t start)
{
    if (start == text->count || !memchr(text->items + start, '_', text->count - start))
        return;
    size_t end = start;
    for (size_t at = start; at < text->count;) {
        int32_t code = escape_at(text, at);
        if (code < 0) {
            text->items[end++] = text->items[at++];
            continue;
        }
        at += ESCAPE_SIZE;
        int32_t low = code >> 10 == 0x36 ? escape_at(text, at) : 0;
        if (low >= 0xDC00 && low <= 0xDFFF) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
            at += ESCAPE_SIZE;
        }
        end += (size_t)utf8proc_encode_char(utf8proc_codepoint_valid(code) ? code : 0xFFFD,
                                            (uint8_t *)text->items + end);
    }
    text->items[text->count = end] = '\0';
}

bool xml_open(task *t, xml *x, const stream *file, slice path)
{
    if (!zip_open_member(t, file, path, &x->part))
        return false;
    x->is_done = !x->part;
    if (!(x->parser = XML_ParserCreate(NULL)))
        return fail_memory(t);
    XML_SetUserData(x->parser, x);
    XML_SetElementHandler(x->parser, start_element, end_element);
    XML_SetCharacterDataHandler(x->parser, take_characters);
    XML_SetStartDoctypeDeclHandler(x->parser, refuse_doctype);
    return true;
}

void xml_close(xml *x)
{
    XML_ParserFree(x->parser);
    stream_close(x->part);
    strings_release(&x->names.list);
    release(x->names.slots);
    *x = (xml){0};
}

/* Now and then: a batch's own report comes sooner, unless a long stretch has no rows. */
static bool read_part(task *t, stream *part, const char *stage, char *out, size_t size, size_t *got)
{
    enum { REPORT_SHIFT = 20 };
    uint64_t before = part->position;
    return stream_read(t, part, out, size, got) &&
           (before >> REPORT_SHIFT == part->position >> REPORT_SHIFT ||
            report_progress(t, stage ? stage : "opening", part->position, part->size));
}

static bool drain(task *t, xml *x)
{
    char bytes[CHUNK_SIZE / 4];
    for (size_t got = x->part != NULL; got;)
        if (!read_part(t, x->part, x->stage, bytes, sizeof bytes, &got))
            return false;
    return true;
}

/* Expat scans an unfinished token again with each chunk, so the chunks grow with it. */
static bool parse_chunk(task *t, xml *x, enum XML_Status *status)
{
    XML_Index index = XML_GetCurrentByteIndex(x->parser);
    x->parsed = index < 0 ? x->parsed : (uint64_t)index;
    uint64_t pending = x->part->position - x->parsed;
    if (pending > LONGEST_TOKEN)
        return over_limit(t, x, "an XML tag or comment takes over 1 MiB");
    size_t size = MAX(CHUNK_SIZE, pending);
    char *chunk = XML_GetBuffer(x->parser, (int)size);
    if (!chunk)
        return fail_memory(t);
    size_t filled = 0;
    for (size_t got = 1; got && filled < size; filled += got)
        if (!read_part(t, x->part, x->stage, chunk + filled, size - filled, &got))
            return false;
    *status = XML_ParseBuffer(x->parser, (int)filled, x->part->ended);
    return true;
}

bool xml_run(task *t, xml *x)
{
    x->task = t;
    while (!x->is_done) {
        enum XML_Status status = XML_STATUS_OK;
        if (x->is_paused)
            status = XML_ResumeParser(x->parser);
        else if (!parse_chunk(t, x, &status))
            return false;
        if (x->has_failed)
            return false;
        if ((x->is_paused = status == XML_STATUS_SUSPENDED))
            return true;
        enum XML_Error error = XML_GetErrorCode(x->parser);
        if (status == XML_STATUS_ERROR && !x->is_done)
            return error == XML_ERROR_NO_MEMORY ? fail_memory(t)
                                                : xml_damaged(t, x, XML_ErrorString(error));
        x->is_done |= x->part->ended;
    }
    return drain(t, x);
}

bool xml_read(task *t, xml *x, const stream *file, slice path)
{
    bool ok = xml_open(t, x, file, path) && xml_run(t, x);
    xml_close(x);
    return ok;
}

bool xml_may_have(task *t, const stream *file, slice path, const char *word, bool *may_have)
{
    char bytes[CHUNK_SIZE / 4];
    size_t size = strlen(word);
    stream *part;
    bool ok = zip_open_member(t, file, path, &part);
    *may_have = false;
    for (size_t kept = 0, got; ok && part && !part->ended && !*may_have;) {
        if (!(ok = read_part(t, part, NULL, bytes + kept, sizeof bytes - kept, &got)))
            break;
        size_t end = kept + got;
        /* A NUL shows UTF-16. */
        *may_have = memmem(bytes, end, word, size) || memchr(bytes, '\0', end);
        kept = MIN(end, size);
        memmove(bytes, bytes + end - kept, kept);
    }
    stream_close(part);
    return ok;
}
