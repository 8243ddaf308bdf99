/* The format `jsonl`. */
#include "base/unicode.h"
#include "read/formats/json/json_rows.h"
#include "read/formats/text_source.h"

static slice trimmed(slice line)
{
    bool is_bare = line.size && line.data[0] == '{' && line.data[line.size - 1] == '}';
    return is_bare ? line : utf8_trim(line);
}

static bool begin_jsonl(task *t, source *s, slice *head)
{
    json_survey survey = {.task = t, .source = s};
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

const format json_format =
    TEXT_FORMAT("json", "", FORMAT_HAS_COLUMNS, begin_jsonl, .parse_line = parse_line);
const format jsonl_format = TEXT_FORMAT("jsonl", ".jsonl .ndjson .json", FORMAT_HAS_COLUMNS,
                                        begin_jsonl, .parse_line = parse_line);
