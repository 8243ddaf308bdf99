#include "read/formats/json/json_shape.h"

#include "read/formats/json/json_rows.h"
#include "read/formats/text_source.h"

/* An object that goes on for longer, and has an array of objects, is not itself a document. */
enum { LONGEST_LOOK = 8 << 20 };

/* How far to look for a first value, and for lines that are objects. */
enum { FIRST_LINES = 1 << 20 };

#define PANDAS_CURE "pandas' to_json(orient=\"records\") writes"

/* What the file's first object holds, as far as it has been read. */
typedef struct outline {
    json_scanner scanner;
    size_t end; /* 0 until it closes */
    bool has_single_values, has_lists, has_objects, has_records, is_in_list;
    bool has_line_ends, is_bad_line;
} outline;

/* The name counts only where the contents can be read either way. */
static bool is_called_lines(const source *s)
{
    return s->settings->format ? s->format == &jsonl_format
                               : !slice_is(extension_of(slice_of(s->name)), ".json");
}

/* Whether a later line is an object that cannot be part of a larger value. Then this is JSON Lines
 * even if its first line is bad. */
static bool has_object_line(slice text)
{
    slice before = {0};
    for (slice line; next_line(&text, &line);) {
        if (!(line = slice_trim(line)).size)
            continue;
        if (!before.size && line.size == 1)
            return false;
        if (before.size && !strchr("[,:", before.data[before.size - 1]) && line.size > 2 &&
            slice_starts(line, "{") && slice_ends(line, "}"))
            return true;
        before = line;
    }
    return false;
}

static void extend_outline(outline *o, slice text)
{
    size_t from = o->scanner.at;
    for (json_mark m; !o->end && json_scan(&o->scanner, text, JSON_KEYED_ARRAY, &m);) {
        if (m.level == 1 && m.before == ':') {
            o->is_in_list = m.byte == '[';
            *(o->is_in_list   ? &o->has_lists
              : m.byte == '{' ? &o->has_objects
                              : &o->has_single_values) = true;
        }
        o->has_records |= m.level == 2 && o->is_in_list && m.byte == '{';
        o->end = o->scanner.depth ? 0 : m.at + 1;
    }
    o->has_line_ends |= o->scanner.kernels->count_line_ends(text.data + from, o->scanner.at - from);
}

/* Reads until the first object ends, and in a file until it is clear whether anything follows. */
static bool read_outline(task *t, const source *s, cursor *at, size_t start, outline *o)
{
    *o = (outline){.scanner = {.kernels = t->job->kernels, .at = start}};
    for (;;) {
        slice text = buffer_slice(&at->carried);
        extend_outline(o, text);
        bool may_be_line = !o->has_line_ends && is_called_lines(s);
        o->is_bad_line = !o->end && text.size < FIRST_LINES && has_object_line(text);
        if (at->stream->ended || o->scanner.fault || o->is_bad_line ||
            text.size >= LARGEST_RECORD ||
            (o->end && (at->stream->await || text.size - o->end >= BATCH_SIZE)) ||
            (o->has_records && !may_be_line && text.size >= LONGEST_LOOK))
            return true;
        if (!read_more(t, at, &at->carried))
            return false;
    }
}

static size_t count_items(cell c)
{
    size_t count = 0;
    for (size_t i = 0; c.is_list && i < c.text.size; i++)
        count += !c.text.data[i];
    return count;
}

/* Whether the only object is a document, and not what holds the documents. */
static bool is_document(const json_survey *survey, const outline *o)
{
    const source *s = survey->source;
    const column_plan *plan = &s->columns;
    cell text = cell_at(survey->first.rows.items, plan->text.items[0]);
    if (!text.text.data)
        return false;
    if (o->has_records) /* a data set may describe itself, and a server adds its message */
        return is_called_lines(s) || s->settings->text ||
               (plan->label != NO_ID && !cell_at(survey->first.rows.items, plan->label).is_list) ||
               !slice_is_among(strings_at(&plan->names, plan->text.items[0]),
                               "description message");
    if (o->has_single_values || !text.is_list ||
        (is_called_lines(s) && plan->labels != LABELS_NEEDED))
        return true;
    return plan->label != NO_ID && count_items(cell_at(survey->first.rows.items, plan->label)) < 2;
}

static bool refuse_object(task *t, const source *s, const outline *o, const char *nested_key)
{
    const string_list *names = &s->columns.names;
    phrase file = shown_path(s->name);
    if (nested_key[0])
        return fail_data(t,
                         "%s: its array of objects lies under several keys, at '%s'; take it out, "
                         "as with jq -c '.KEY.KEY[]'",
                         file.text, nested_key);
    if (o->has_objects)
        return fail_data(t,
                         "%s is one object of objects, as pandas writes by default "
                         "(orient=\"columns\") or with orient=\"index\"; it must be an array of "
                         "objects, which " PANDAS_CURE ", and jq -c '.[]' makes if each member "
                         "is a document",
                         file.text);
    bool is_split = strings_count(names) && slice_is(strings_at(names, 0), "columns");
    return fail_data(
        t, "%s is one object of lists%s; it must be an array of objects, which " PANDAS_CURE,
        file.text, is_split ? ", as pandas writes with orient=\"split\"" : "");
}

/* Tries the only object as a document. If it is none, it must hold an array of them. */
static bool try_object(task *t, const source *s, slice object, const outline *o, bool *is_holder)
{
    read_settings settings = *s->settings;
    settings.bad_rows = BAD_ROWS_ERROR;
    source trial = *s;
    trial.settings = &settings;
    json_survey survey = {.task = t, .source = &trial};
    bool ok = json_survey_add(&survey, object, 0);
    *is_holder = o->has_records;
    if (ok && survey.first.rows.count && strings_count(&trial.columns.names)) {
        bool is_planned = plan_columns(t, s->name, NULL, &trial.columns);
        if (t->error.status == TERMSIFT_ERROR_DATA)
            t->error = (termsift_error){0};
        if (t->error.status != TERMSIFT_OK)
            ok = false;
        else if (is_planned && is_document(&survey, o))
            *is_holder = false;
        else if (!o->has_records && (!o->has_single_values || survey.nested_key.text[0]))
            ok = refuse_object(t, &trial, o, survey.nested_key.text);
    }
    json_survey_release(&survey);
    return ok;
}

/* In a live stream, an object that is no document may only be the first of several. */
static bool judge_object(task *t, const source *s, cursor *at, size_t start, const outline *o,
                         bool *is_holder)
{
    for (bool had_grace = !at->stream->await;; had_grace = true) {
        slice text = buffer_slice(&at->carried);
        *is_holder = false;
        if ((!o->has_lists && !o->has_objects) || slice_trim(slice_from(text, o->end)).size)
            return true;
        pool scratch;
        task outer = *t;
        task step = step_begin(&outer, &scratch);
        slice object = {text.data + start, o->end - start};
        bool ok = step_end(&outer, &step, try_object(&step, s, object, o, is_holder));
        if (had_grace || (ok ? !*is_holder : outer.error.status != TERMSIFT_ERROR_DATA)) {
            t->error = outer.error;
            return ok;
        }
        if (!await_more(t, at))
            return false;
    }
}

/* Reads up to the first value. Blank lines without end are left to JSON Lines. */
static bool find_start(task *t, cursor *at, slice *text)
{
    do {
        if (!read_more(t, at, &at->carried))
            return false;
        *text = slice_trim(buffer_slice(&at->carried));
    } while (!text->size && !at->stream->ended && at->carried.count < FIRST_LINES);
    return true;
}

bool find_json_layout(task *t, const source *s, cursor *at, json_layout *found)
{
    slice text = slice_trim(buffer_slice(&at->carried));
    if (!(text.size && at->stream->await) && !find_start(t, at, &text))
        return false;
    *found = (json_layout){.is_lines = !slice_starts(text, "[") && !slice_starts(text, "{"),
                           .shape = JSON_ARRAY};
    found->is_lines = found->is_lines || has_object_line(text);
    if (found->is_lines || text.data[0] == '[')
        return true;
    size_t start = (size_t)(text.data - at->carried.items);
    outline o;
    if (!read_outline(t, s, at, start, &o))
        return false;
    found->is_lines = o.is_bad_line;
    if (found->is_lines)
        return true;
    bool is_holder = o.has_records;
    if (o.end && !judge_object(t, s, at, start, &o, &is_holder))
        return false;
    if (!o.end && !is_holder && at->carried.count >= LARGEST_RECORD)
        return o.has_single_values ? refuse_long_record(t, at) : refuse_object(t, s, &o, "");
    *found =
        (json_layout){!is_holder && !o.has_line_ends, is_holder ? JSON_KEYED_ARRAY : JSON_OBJECTS};
    return true;
}

bool check_first_item(task *t, const source *s, char byte)
{
    if (byte == '[')
        return fail_data(t,
                         "%s is an array of arrays, as pandas writes with orient=\"values\"; it "
                         "must be an array of objects, which " PANDAS_CURE,
                         shown_path(s->name).text);
    return byte != '"' ||
           fail_data(t,
                     "%s is an array of strings; it must be an array of objects, which jq -c "
                     "'{text: .[]}' makes of it",
                     shown_path(s->name).text);
}
