#include "read/formats/json/json_rows.h"

#include "read/diagnose/labels.h"
#include "read/formats/json/json_exports.h"
#include "read/table_plan.h"

#include <inttypes.h>

enum { MOST_KEYS = 1000, LONGEST_KEY = 4096, SURVEYED_OBJECTS = 2000 };

/* Gathers the cells of one object. A single value is not copied. */
typedef struct row_builder {
    json_reader reader;
    ARRAY(cell) cells;
    buffer lists; /* never moves within an object */
    size_t object_size;
    uint32_t column, next_column; /* of the latest key, or NO_ID; and likely of the next */
    parser *parser;
} row_builder;

static void close_builder(void *state)
{
    row_builder *b = state;
    json_reader_release(&b->reader);
    array_release(&b->cells);
    array_release(&b->lists);
}

static bool build_row(row_builder *b, slice object, size_t columns)
{
    b->cells.count = b->lists.count = 0;
    b->object_size = object.size;
    b->next_column = 0;
    return array_extend(b->reader.task, &b->cells, columns) && json_read_object(&b->reader, object);
}

static slice lower_case(slice key, char out[static LONGEST_KEY])
{
    for (size_t i = 0; i < key.size; i++)
        out[i] = (char)(is_letter(key.data[i]) ? key.data[i] | 0x20 : key.data[i]);
    return (slice){out, key.size};
}

static uint32_t look_up(const json_keys *keys, slice key)
{
    char lower[LONGEST_KEY];
    return key.size > LONGEST_KEY ? NO_ID
                                  : string_set_find(&keys->lower_case, lower_case(key, lower));
}

/* Keys mostly come in the order of the columns, which saves looking them up. */
static inline uint32_t find_key(row_builder *b, const string_list *names, const json_keys *keys,
                                slice key, bool is_item)
{
    if (is_item)
        return b->column;
    uint32_t column = b->next_column;
    if (column >= strings_count(names) || !slice_equal(strings_at(names, column), key))
        column = look_up(keys, key);
    if (column != NO_ID)
        b->next_column = column + 1;
    return b->column = column;
}

static bool fill_cell(row_builder *b, cell *c, json_event event, bool is_item, slice value)
{
    if (event == JSON_NUMBER && slice_has(value, '.'))
        value = plain_number(value);
    if (event == JSON_LIST) {
        if (!array_reserve(b->reader.task, &b->lists, b->object_size))
            return false;
        value.data = b->lists.items + b->lists.count;
    }
    if (!is_item) {
        *c = (cell){.text = value, .is_list = event == JSON_LIST};
        return true;
    }
    char *out = b->lists.items + b->lists.count;
    for (size_t i = 0; i < value.size; i++)
        out[i] = (char)(value.data[i] ? value.data[i] : ' ');
    out[value.size] = '\0';
    c->text.size += value.size + 1;
    b->lists.count += value.size + 1;
    return true;
}

static bool add_column(task *t, string_list *names, json_keys *keys, slice key, uint32_t *column)
{
    char lower[LONGEST_KEY];
    return strings_add(t, names, key) &&
           string_set_add(t, &keys->lower_case, lower_case(key, lower), column);
}

static bool survey_value(void *context, slice key, json_event event, bool is_item, slice value)
{
    json_survey *survey = context;
    row_builder *b = survey->builder;
    string_list *names = &survey->source->columns.names;
    if (event == JSON_NESTED && is_item && *value.data == '{' && !survey->nested_key.text[0])
        survey->nested_key = shown(key);
    if (event == JSON_NESTED && !is_item)
        return true;
    uint32_t column = find_key(b, names, &survey->keys, key, is_item);
    if (column == NO_ID && (key.size > LONGEST_KEY || strings_count(names) == MOST_KEYS))
        return true;
    if (column == NO_ID && (!add_column(survey->task, names, &survey->keys, key, &b->column) ||
                            !array_extend(survey->task, &b->cells, strings_count(names))))
        return false;
    cell *c = &b->cells.items[b->column];
    if (event == JSON_NESTED) /* such a list can be neither a text nor a label */
        *c = (cell){0};
    return (is_item && !c->is_list) || fill_cell(b, c, event, is_item, value);
}

bool json_survey_is_full(const json_survey *survey)
{
    return survey->objects == SURVEYED_OBJECTS || survey->problem.text[0];
}

bool json_survey_add(json_survey *survey, slice object, uint64_t line)
{
    const source *s = survey->source;
    if (!survey->builder) {
        if (!NEW(survey->task, survey->builder, 1))
            return false;
        survey->builder->reader =
            (json_reader){.task = survey->task, .visit = survey_value, .context = survey};
    }
    row_builder *b = survey->builder;
    survey->first.is_whole &= ++survey->objects < SURVEYED_OBJECTS;
    if (!build_row(b, object, strings_count(&s->columns.names)))
        return false;
    if (!b->reader.problem.text[0]) {
        survey->first.is_whole &= !first_rows_are_full(&survey->first);
        return first_rows_are_full(&survey->first) ||
               first_rows_add(survey->task, &survey->first, b->cells.items, b->cells.count, line);
    }
    if (s->settings->bad_rows == BAD_ROWS_ERROR) {
        survey->problem = b->reader.problem;
        survey->problem_line =
            line + survey->task->job->kernels->count_line_ends(object.data, b->reader.problem_at);
        survey->first.is_whole = false;
    }
    return true;
}

static bool keep_keys(json_survey *survey)
{
    task *t = survey->task;
    column_plan *plan = &survey->source->columns;
    json_keys *keys;
    if (!NEW(t, keys, 1))
        return false;
    survey->source->details = keys;
    *keys = survey->keys;
    /* Whether later documents are named must not depend on how many objects had arrived. */
    if (survey->source->is_live && plan->id == NO_ID) {
        if (!add_column(t, &plan->names, keys, slice_of("id"), &plan->id))
            return false;
        plan->count++;
    }
    for (uint32_t i = 0; i < plan->count; i++)
        if (!array_push(t, &keys->is_used, plan_uses(plan, i)))
            return false;
    return true;
}

bool json_survey_plan(json_survey *survey)
{
    task *t = survey->task;
    source *s = survey->source;
    bool has_keys = strings_count(&s->columns.names);
    bool is_planned = has_keys && plan_columns(t, s->name, NULL, &s->columns);
    if (!is_planned && survey->problem.text[0] && t->error.status != TERMSIFT_ERROR_MEMORY)
        return fail_data(t, "%s, line %" PRIu64 ": %s", shown_path(s->name).text,
                         survey->problem_line, survey->problem.text);
    if (!has_keys)
        return fail_data(t, "%s: its first lines have no JSON object with keys",
                         shown_path(s->name).text);
    return check_export(t, s, &survey->first) && finish_plan(t, s, is_planned, &survey->first) &&
           keep_keys(survey);
}

void json_survey_release(json_survey *survey)
{
    if (survey->builder)
        close_builder(survey->builder);
    release(survey->builder);
    first_rows_release(&survey->first);
}

static bool refuse_value(row_builder *b, slice key, const char *problem)
{
    snprintf(b->reader.problem.text, sizeof b->reader.problem.text, "the key '%.80s' %s",
             shown(key).text, problem);
    return false;
}

/* A key that is no column may be the plan's label_object, or a member of it. */
static bool take_label_member(row_builder *b, slice key, json_event event, slice value)
{
    parser *p = b->parser;
    slice object = p->source->columns.label_object;
    if (p->label_use == LABELS_IGNORED || key.size < object.size ||
        !slice_equal_in_any_case((slice){key.data, object.size}, object))
        return true;
    if (key.size == object.size) {
        p->document.attributes.is_labelled |= event == JSON_NESTED;
        return event == JSON_NESTED || event == JSON_NULL ||
               refuse_value(b, key, "does not hold an object, as it does at the start");
    }
    if (key.data[object.size] != '.' || event == JSON_NESTED)
        return true;
    if (event == JSON_LIST)
        return refuse_value(b, key, "holds a list, and not 0 or 1");
    return strings_add(p->task, &p->further_members, slice_from(key, object.size + 1)) &&
           strings_add(p->task, &p->further_members,
                       event == JSON_NUMBER ? plain_number(value) : value);
}

static bool take_value(void *context, slice key, json_event event, bool is_item, slice value)
{
    row_builder *b = context;
    const column_plan *plan = &b->parser->source->columns;
    const json_keys *keys = b->parser->source->details;
    uint32_t column = find_key(b, &plan->names, keys, key, is_item);
    if (column == NO_ID || !keys->is_used.items[column])
        return !plan->label_object.size || take_label_member(b, key, event, value);
    cell *c = &b->cells.items[column];
    if (event == JSON_NESTED)
        return column == plan->id || refuse_value(b, key, "holds an object or a list of lists");
    if (!is_item && c->text.data)
        return refuse_value(b, key, "occurs twice");
    return fill_cell(b, c, event, is_item, value);
}

bool json_emit_row(parser *p, slice object)
{
    const column_plan *plan = &p->source->columns;
    row_builder *b = parser_state(p, sizeof *b, close_builder);
    if (!b)
        return false;
    if (!b->parser)
        *b = (row_builder){{.task = p->task, .visit = take_value, .context = b}, .parser = p};
    begin_record(p, object.data);
    if (!build_row(b, object, plan->count))
        return false;
    if (b->reader.problem.text[0]) {
        p->record_start += b->reader.problem_at;
        return bad_row(p, "%s", b->reader.problem.text);
    }
    bool has_text = false;
    for (size_t i = 0; i < plan->text.count; i++)
        has_text |= b->cells.items[plan->text.items[i]].text.data != NULL;
    if (!has_text)
        note_record(p, NOTE_NO_TEXT_KEY, 1);
    return emit_row(p, b->cells.items);
}
