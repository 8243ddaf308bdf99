#include "read/formats/json/json_split.h"

#include <stdio.h>

/* Passes the closing quote. A final backslash is left to be scanned with what it escapes. */
static bool skip_string(json_scanner *s, slice text)
{
    for (const char *from = text.data + s->at, *end = slice_end(text);;) {
        const char *stop = s->kernels->find_line_end_or(from, end, '"');
        const char *backslashes = stop;
        while (backslashes > from && backslashes[-1] == '\\')
            backslashes--;
        bool is_escaped = (stop - backslashes) % 2;
        if (stop == end || *stop != '"') {
            s->at = (size_t)(stop - text.data) - (stop == end && is_escaped);
            if (stop < end)
                s->fault = "a string does not end on this line; a line break in one must be \\n";
            return false;
        }
        from = stop + 1;
        if (!is_escaped) {
            s->at = (size_t)(from - text.data);
            s->is_in_string = false;
            return true;
        }
    }
}

bool json_scan(json_scanner *s, slice text, size_t deepest, json_mark *mark)
{
    while (!s->fault && (!s->is_in_string || skip_string(s, text))) {
        while (s->at < text.size && is_space(text.data[s->at]))
            s->at++;
        if (s->at == text.size)
            break;
        char byte = text.data[s->at];
        char before = s->latest;
        size_t level = s->depth;
        if (byte == '"') {
            /* After a stray quote, strings would be taken for the rest and whole records lost. */
            if (before != ':' && before != ',' && before != '{' && before != '[')
                s->fault = "a comma is missing, or a quote within a string lacks its backslash";
            s->is_in_string = true;
        } else if (byte == '{' || byte == '[') {
            s->depth++;
        } else if (byte == '}' || byte == ']') {
            if (!s->depth)
                s->fault = "this bracket closes nothing";
            level = --s->depth;
        }
        if (s->fault)
            break;
        s->latest = byte;
        s->at++;
        if (level <= deepest) {
            *mark = (json_mark){byte, before, s->at - 1, level};
            return true;
        }
    }
    return false;
}

static void refuse(json_splitter *s, size_t at, const char *problem)
{
    snprintf(s->problem.text, sizeof s->problem.text, "%s", problem);
    s->problem_at = at;
}

/* A mark of the outermost array or object. Arrays may follow each other, as after `cat`. */
static void take_outer_mark(json_splitter *s, json_mark m)
{
    if (s->shape == JSON_ARRAY ? m.byte == '[' || m.byte == ']' : m.byte == '}' || !m.before)
        s->is_among_records = m.byte == '[';
    else if (m.byte == '}' || m.byte == ']')
        refuse(s, m.at, "this bracket does not match the one that it closes");
    else
        refuse(s, m.at,
               s->shape == JSON_ARRAY ? "text follows the end of the array"
                                      : "text follows the object that holds the array; if this is "
                                        "JSON Lines, give --format jsonl");
}

static void take_member_mark(json_splitter *s, slice text, json_mark m)
{
    if (s->state == JSON_IN_KEY) {
        slice key = slice_trim((slice){text.data + s->start + 1, m.at - s->start - 1});
        s->key = shown((slice){key.data, key.size - 1});
    }
    if ((m.byte == '{' || m.byte == '[') && m.before != ':')
        refuse(s, m.at, "this value has no key");
    s->state = m.byte == '"' && m.before != ':' ? JSON_IN_KEY : JSON_BETWEEN;
    s->start = m.at;
    s->is_in_array = m.byte == '[';
    s->is_among_records = false;
}

/* A member's array has shown an object. */
static void begin_records(json_splitter *s, json_mark m)
{
    s->problem_at = m.at;
    if (s->has_records)
        snprintf(s->problem.text, sizeof s->problem.text,
                 "the keys '%.64s' and '%.64s' both hold arrays of objects; take one out, as with "
                 "jq -c '.KEY[]'",
                 s->records_key.text, s->key.text);
    else if (m.before != '[')
        snprintf(s->problem.text, sizeof s->problem.text,
                 "the array under '%.64s' has other values before its objects", s->key.text);
    s->records_key = s->key;
    s->has_records = s->is_among_records = true;
}

/* Returns whether the mark ends a record. */
static bool take_record_mark(json_splitter *s, slice text, json_mark m)
{
    if (s->state == JSON_IN_RECORD) {
        s->state = JSON_BETWEEN;
        if ((m.byte == '}') != (text.data[s->start] == '{'))
            refuse(s, s->start, "the brackets of the value that starts here do not match");
        return true;
    }
    if (!s->is_among_records && s->is_in_array && m.byte == '{')
        begin_records(s, m);
    if ((!s->is_among_records && s->shape != JSON_OBJECTS) || m.byte == ',')
        return false;
    s->start = m.at;
    if (m.byte == '{' || m.byte == '[')
        s->state = JSON_IN_RECORD;
    return s->state == JSON_BETWEEN && strchr(",[]}", m.before);
}

bool json_split(json_splitter *s, slice text, json_span *record)
{
    for (json_mark m; !s->problem.text[0] && json_scan(&s->scanner, text, s->shape, &m);) {
        if (m.level == s->shape) {
            if (take_record_mark(s, text, m)) {
                *record = (json_span){s->start, m.at + 1};
                return !s->problem.text[0];
            }
        } else if (m.level) {
            take_member_mark(s, text, m);
        } else {
            take_outer_mark(s, m);
        }
    }
    if (s->scanner.fault)
        refuse(s, s->scanner.at, s->scanner.fault);
    return false;
}

void json_split_end(json_splitter *s, slice text)
{
    if (s->problem.text[0])
        return;
    if (s->state == JSON_IN_RECORD)
        refuse(s, s->start, "the file is cut short, or the value that starts here lacks a bracket");
    else if (s->scanner.depth || s->scanner.is_in_string)
        refuse(s, text.size, "the file is cut short: it ends before its last closing bracket");
}

size_t json_split_drop(json_splitter *s, slice text)
{
    size_t size = s->state == JSON_BETWEEN ? s->scanner.at : s->start;
    size -= size && text.data[size - 1] == '\r'; /* CR and LF are counted together */
    s->scanner.at -= size;
    s->start -= MIN(s->start, size);
    return size;
}
