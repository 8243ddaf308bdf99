/* The formats `jsonl`, with one object a line, and `json`, with objects laid out in any other way
 * that we read. Either opens a file as whichever it turns out to be. */
#include "base/unicode.h"
#include "read/formats/json/json_rows.h"
#include "read/formats/json/json_shape.h"
#include "read/formats/text_source.h"

#include <inttypes.h>

/* Hands out again the bytes that showed the layout, and then the rest of the file. */
typedef struct json_stream {
    stream base;
    buffer seen;
    json_splitter splitter;
    ARRAY(json_span) records; /* within the cursor's carried bytes */
} json_stream;

static bool read_on(task *t, stream *s, char *out, size_t capacity, size_t *got)
{
    array_release(&((json_stream *)s)->seen);
    return stream_read(t, s->inner, out, capacity, got);
}

static bool await_inner(task *t, stream *s, int milliseconds, bool *is_ready)
{
    return stream_await(t, s->inner, milliseconds, is_ready);
}

static void close_json(stream *s)
{
    release(((json_stream *)s)->seen.items);
    release(((json_stream *)s)->records.items);
}

static json_stream *start_again(task *t, cursor *at)
{
    json_stream *json = stream_new(t, sizeof *json, at->stream, at->stream->name);
    if (!json)
        return NULL;
    json->base.read = read_on;
    json->base.await = at->stream->await ? await_inner : NULL;
    json->base.close = close_json;
    json->seen = at->carried;
    json->base.unread = buffer_slice(&json->seen);
    at->carried = (buffer){0};
    at->stream = &json->base;
    return json;
}

static slice trimmed(slice line)
{
    bool is_bare = line.size && line.data[0] == '{' && line.data[line.size - 1] == '}';
    return is_bare ? line : utf8_trim(line);
}

/* Until the columns are planned, the source's details are its stream. */
static bool begin_lines(task *t, source *s, slice *head)
{
    json_survey survey = {.task = t, .source = s, .first.is_whole = ((stream *)s->details)->ended};
    bool ok = true;
    uint64_t number = s->first_line;
    for (slice rest = *head, line; ok && !json_survey_is_full(&survey) && next_line(&rest, &line);
         number++)
        ok = !(line = trimmed(line)).size || json_survey_add(&survey, line, number);
    ok = ok && json_survey_plan(&survey);
    json_survey_release(&survey);
    return ok;
}

static bool parse_line(parser *p, slice line)
{
    return !(line = trimmed(line)).size || json_emit_row(p, line);
}

static uint64_t line_at(task *t, const cursor *at, size_t offset)
{
    return at->position + t->job->kernels->count_line_ends(buffer_slice(&at->carried).data, offset);
}

/* Takes what the splitter is done with off the carried bytes, and gives its size. */
static size_t drop_split_bytes(task *t, cursor *at)
{
    size_t size =
        json_split_drop(&((json_stream *)at->stream)->splitter, buffer_slice(&at->carried));
    at->position = line_at(t, at, size);
    at->carried.count -= size;
    return size;
}

/* Reads until the carried bytes hold a record, or to the end. */
static bool find_records(task *t, cursor *at)
{
    json_stream *json = (json_stream *)at->stream;
    json_splitter *splitter = &json->splitter;
    while (!json->records.count && !at->stream->ended) {
        size_t dropped = drop_split_bytes(t, at);
        if (dropped && at->carried.items)
            memmove(at->carried.items, at->carried.items + dropped, at->carried.count);
        if (at->carried.count >= LARGEST_RECORD)
            return refuse_long_record(t, at);
        if (!read_more(t, at, &at->carried))
            return false;
        slice text = buffer_slice(&at->carried);
        for (json_span record; json_split(splitter, text, &record);)
            if (!array_push(t, &json->records, record))
                return false;
        if (at->stream->ended)
            json_split_end(splitter, text);
        if (splitter->problem.text[0])
            return fail_data(t, "%s, line %" PRIu64 ": %s", shown_path(at->stream->name).text,
                             line_at(t, at, splitter->problem_at), splitter->problem.text);
    }
    return true;
}

static bool begin_records(task *t, source *s, cursor *at)
{
    json_stream *json = (json_stream *)at->stream;
    if (!find_records(t, at))
        return false;
    if (!json->records.count)
        return true;
    const char *bytes = buffer_slice(&at->carried).data;
    json_survey survey = {.task = t, .source = s, .first.is_whole = at->stream->ended};
    bool ok = check_first_item(t, s, bytes[json->records.items[0].start]);
    uint64_t line = at->position;
    for (size_t i = 0, counted = 0; ok && i < json->records.count && !json_survey_is_full(&survey);
         counted = json->records.items[i++].start) {
        json_span r = json->records.items[i];
        line += t->job->kernels->count_line_ends(bytes + counted, r.start - counted);
        ok = json_survey_add(&survey, slice_between(bytes + r.start, bytes + r.end), line);
    }
    ok = ok && json_survey_plan(&survey);
    json_survey_release(&survey);
    return ok &&
           (!json->splitter.has_records || buffer_print(t, &s->columns.description, ", under: %s",
                                                        json->splitter.records_key.text));
}

static bool open_json(task *t, source *s, cursor *at, batch *scratch)
{
    json_layout found;
    json_stream *json;
    if (!start_text(t, s, at, scratch) || !find_json_layout(t, s, at, &found) ||
        !(json = start_again(t, at)))
        return false;
    s->format = found.is_lines ? &jsonl_format : &json_format;
    s->details = at->stream;
    json->splitter = (json_splitter){.scanner.kernels = t->job->kernels, .shape = found.shape};
    return found.is_lines ? begin_text(t, s, at, scratch) : begin_records(t, s, at);
}

static bool parse_records(parser *p, const batch *b)
{
    p->counted_to = b->records.data;
    p->end = slice_end(b->records);
    for (const json_span *r = b->held, *end = r + b->count; r < end; r++)
        if (!json_emit_row(p, (slice){b->records.data + r->start, r->end - r->start}))
            return false;
    return true;
}

/* The batch takes the carried bytes, and gives back those after its records. */
static bool next_records(task *t, const source *s, cursor *at, batch *out)
{
    (void)s;
    json_stream *json = (json_stream *)at->stream;
    if (!find_records(t, at))
        return false;
    if (!json->records.count)
        return true;
    buffer bytes = at->carried;
    out->first = at->position;
    out->records = (slice){bytes.items, drop_split_bytes(t, at)};
    at->carried = (buffer){out->bytes.items, 0, out->bytes.capacity};
    out->bytes = bytes;
    out->parse = parse_records;
    out->count = json->records.count;
    out->held = json->records.items;
    out->let_go = release;
    memset(&json->records, 0, sizeof json->records);
    return buffer_append(t, &at->carried, slice_from(buffer_slice(&bytes), out->records.size));
}

const format json_format = {"json", "", FORMAT_HAS_COLUMNS, open_json, .next = next_records};
const format jsonl_format = {"jsonl",
                             ".json .jsonl .ndjson",
                             FORMAT_HAS_COLUMNS,
                             open_json,
                             next_text,
                             .syntax = &(const text_syntax){begin_lines, .parse_line = parse_line}};
