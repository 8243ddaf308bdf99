/* The format `jsonl`. Its columns are the keys that the first lines have. */
#include "base/unicode.h"
#include "read/diagnose/column_guess.h"
#include "read/formats/json_object.h"
#include "read/formats/text_source.h"

#include <inttypes.h>

enum { MOST_KEYS = 1000, LONGEST_KEY = 4096, SURVEYED_LINES = 2000 };

static uint32_t find_key(const string_list *names, slice key)
{
    for (uint32_t i = 0; i < strings_count(names); i++)
        if (slice_equal_in_any_case(strings_at(names, i), key))
            return i;
    return NO_ID;
}

typedef struct key_survey {
    task *task;
    string_list *names;
    ARRAY(column_survey) columns;
} key_survey;

static bool survey_key(void *context, slice key, json_event event, bool is_item, slice value)
{
    (void)is_item;
    key_survey *s = context;
    if (event == JSON_NESTED || key.size > LONGEST_KEY)
        return true;
    uint32_t column = find_key(s->names, key);
    if (column == NO_ID) {
        column = (uint32_t)strings_count(s->names);
        if (column == MOST_KEYS)
            return true;
        if (!strings_add(s->task, s->names, key) || !array_extend(s->task, &s->columns, column + 1))
            return false;
    }
    return survey_value(s->task, &s->columns.items[column], value);
}

/* Stops at the first malformed line that is not to be skipped, and leaves its `problem`. */
static bool survey_lines(json_reader *reader, slice rest, bool skips_bad_rows,
                         uint64_t *line_number)
{
    slice line;
    for (size_t i = 0; i < SURVEYED_LINES && next_line(&rest, &line); i++, ++*line_number) {
        if (!(line = utf8_trim(line)).size)
            continue;
        if (!json_read_object(reader, line))
            return false;
        if (reader->problem.text[0] && !skips_bad_rows)
            break;
    }
    return true;
}

static bool begin_jsonl(task *t, source *s, slice *head)
{
    key_survey survey = {.task = t, .names = &s->columns.names};
    json_reader reader = {.task = t, .visit = survey_key, .context = &survey};
    uint64_t line = s->first_line;
    bool ok = survey_lines(&reader, *head, s->settings->bad_rows == BAD_ROWS_SKIP, &line);
    json_reader_release(&reader);
    if (!ok)
        return false;
    if (survey.columns.count && plan_columns(t, s->name, NULL, &s->columns)) {
        if (!s->is_live || s->columns.id != NO_ID)
            return true;
        /* Whether later documents are named must not depend on how many lines had arrived. */
        s->columns.id = (uint32_t)s->columns.count++;
        return strings_add(t, &s->columns.names, slice_of("id"));
    }
    if (reader.problem.text[0] && s->settings->bad_rows == BAD_ROWS_ERROR)
        return fail_data(t, "%s, line %" PRIu64 ": %s", shown_path(s->name).text, line,
                         reader.problem.text);
    if (!survey.columns.count)
        return fail_data(t, "%s: its first lines have no JSON object with keys",
                         shown_path(s->name).text);
    suggest_columns(t, &s->columns, survey.columns.items, "");
    return false;
}

typedef struct row_builder {
    parser *parser;
    json_reader reader;
    size_t used; /* of the parser's `unescaped`, which has room for the whole line */
} row_builder;

static bool refuse_value(row_builder *b, slice key, const char *problem)
{
    snprintf(b->reader.problem.text, sizeof b->reader.problem.text, "the key '%.80s' %s",
             shown(key).text, problem);
    return false;
}

static bool take_value(void *context, slice key, json_event event, bool is_item, slice value)
{
    row_builder *b = context;
    const column_plan *plan = &b->parser->source->columns;
    uint32_t column = find_key(&plan->names, key);
    if (column == NO_ID || !plan_uses(plan, column))
        return true;
    cell *c = &b->parser->cells.items[column];
    if (event == JSON_NESTED)
        return column == plan->id || refuse_value(b, key, "holds an object or a list of lists");
    if (!is_item && c->text.data)
        return refuse_value(b, key, "occurs twice");
    char *out = b->parser->unescaped.items + b->used;
    if (!is_item)
        *c = (cell){.text = {out, 0}, .is_list = event == JSON_LIST};
    memcpy(out, value.data, value.size);
    if (is_item) {
        for (size_t i = 0; i < value.size; i++)
            out[i] = (char)(out[i] ? out[i] : ' ');
        out[value.size] = '\0';
    }
    c->text.size += value.size + is_item;
    b->used += value.size + is_item;
    return true;
}

static bool parse_line(row_builder *b, slice line)
{
    parser *p = b->parser;
    const column_plan *plan = &p->source->columns;
    begin_record(p, line.data);
    b->used = p->cells.count = 0;
    if (!array_extend(p->task, &p->cells, plan->count) ||
        !array_reserve(p->task, &p->unescaped, line.size) || !json_read_object(&b->reader, line))
        return false;
    if (b->reader.problem.text[0])
        return bad_row(p, "%s", b->reader.problem.text);
    bool has_text = false;
    for (size_t i = 0; i < plan->text.count; i++)
        has_text |= p->cells.items[plan->text.items[i]].text.data != NULL;
    if (!has_text)
        note_record(p, NOTE_NO_TEXT_KEY, 1);
    return emit_row(p, p->cells.items);
}

static bool parse_jsonl(parser *p, slice records)
{
    row_builder b = {.parser = p, .reader = {.task = p->task, .visit = take_value, .context = &b}};
    bool ok = true;
    for (slice line; ok && next_line(&records, &line);)
        ok = !(line = utf8_trim(line)).size || parse_line(&b, line);
    json_reader_release(&b.reader);
    return ok;
}

const format json_format =
    TEXT_FORMAT("json", "", FORMAT_HAS_COLUMNS, begin_jsonl, .parse = parse_jsonl);
const format jsonl_format = TEXT_FORMAT("jsonl", ".jsonl .ndjson .json", FORMAT_HAS_COLUMNS,
                                        begin_jsonl, .parse = parse_jsonl);
