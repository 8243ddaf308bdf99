#include "read/columns.h"

#include "base/unicode.h"
#include "base/wording.h"
#include "read/row_attributes.h"

/* Usual column names. Each second list is tried only if no column has a name from the first. */
static const char *const text_names[] = {"text body review message",
                                         "content document sentence tweet comment comment_text "
                                         "review_text abstract description question "
                                         "post utterance sms"};
static const char *const label_names[] = {
    "label labels class category",
    "classes categories topic topics tag tags sentiment polarity intent target"};

typedef struct planner {
    task *task;
    const char *file;
    column_plan *plan;
    buffer wanted, name;
} planner;

bool is_usual_text(slice name)
{
    return slice_is_among(name, text_names[0]) || slice_is_among(name, text_names[1]);
}

bool is_usual_label(slice name)
{
    return slice_is_among(name, label_names[0]) || slice_is_among(name, label_names[1]);
}

static bool option_names(const char *list, slice name)
{
    uint64_t number;
    if (!list || !name.size || parse_whole(name, &number))
        return false;
    for (slice rest = slice_of(list), one; slice_split(&rest, ',', &one);)
        if (slice_equal_in_any_case(slice_trim(one), name))
            return true;
    return slice_is(name, list);
}

static bool list_has(const string_list *names, slice name)
{
    for (size_t i = 0; i < strings_count(names); i++)
        if (slice_equal_in_any_case(strings_at(names, i), name))
            return true;
    return false;
}

bool is_given_name(const read_settings *settings, slice name)
{
    const column_names *of_model = settings->of_model;
    name = utf8_trim(name);
    for (size_t i = 0; i < ATTRIBUTES; i++)
        if (option_names(settings->attributes[i], name))
            return true;
    return option_names(settings->text, name) || option_names(settings->label, name) ||
           (of_model && (list_has(&of_model->text, name) || list_has(&of_model->label, name)));
}

bool is_wanted_name(const read_settings *settings, slice name)
{
    name = utf8_trim(name);
    return is_usual_text(name) || is_usual_label(name) || is_given_name(settings, name);
}

static bool refuse(const planner *pl, const char *problem)
{
    enum { LONGEST_LIST = 420 };
    buffer list = {0};
    const column_plan *plan = pl->plan;
    if (pl->plan->settings->no_header && !strings_at(&plan->names, 0).size)
        return fail_data(pl->task, "%s: %s; it has %s, numbered from 1", shown_path(pl->file).text,
                         problem, counted(plan->count, "column").text);
    for (size_t i = 0; i < plan->count && list.count < LONGEST_LIST; i++)
        if (!buffer_print(pl->task, &list, "%s%zu '%s'", i ? ", " : "", i + 1,
                          shown(strings_at(&plan->names, i)).text))
            return false;
    return fail_data(pl->task, "%s: %s; its columns are %s%s", shown_path(pl->file).text, problem,
                     buffer_slice(&list).data, list.count < LONGEST_LIST ? "" : " ...");
}

/* Gives the first column of that name, or NO_ID. */
static bool find_named(planner *pl, slice wanted, uint32_t *column, size_t *matches)
{
    *column = NO_ID;
    *matches = 0;
    if (!utf8_fold_case(pl->task, wanted, &pl->wanted))
        return false;
    for (uint32_t i = 0; wanted.size && i < pl->plan->count; i++) {
        if (!utf8_fold_case(pl->task, strings_at(&pl->plan->names, i), &pl->name))
            return false;
        if (slice_equal(buffer_slice(&pl->name), buffer_slice(&pl->wanted)) && !(*matches)++)
            *column = i;
    }
    return true;
}

/* The same, but a number within range is always a position. */
static bool find_column(planner *pl, slice wanted, uint32_t *column, size_t *matches)
{
    uint64_t number;
    wanted = utf8_trim(wanted);
    if (!parse_whole(wanted, &number) || number < 1 || number > pl->plan->count)
        return find_named(pl, wanted, column, matches);
    *column = (uint32_t)number - 1;
    *matches = 1;
    return true;
}

static bool require_column(planner *pl, const char *option_name, slice wanted, uint32_t *column)
{
    size_t matches;
    if (!find_column(pl, wanted, column, &matches))
        return false;
    char problem[200];
    snprintf(problem, sizeof problem,
             matches ? "several columns are called '%.80s'; give --%s a number"
                     : "there is no column '%.80s' for --%s",
             shown(wanted).text, option_name);
    return matches == 1 || refuse(pl, problem);
}

static bool require_columns(planner *pl, const char *option_name, const char *list,
                            id_array *columns)
{
    uint32_t column;
    size_t matches;
    slice rest = slice_of(list);
    if (!find_column(pl, rest, &column, &matches)) /* a name may have a comma in it */
        return false;
    for (slice wanted; slice_split(&rest, matches ? '\0' : ',', &wanted);)
        if (!require_column(pl, option_name, wanted, &column) ||
            !array_push(pl->task, columns, column))
            return false;
    return true;
}

static bool has_column(const id_array *columns, uint32_t column)
{
    return is_among(column, columns->items, columns->count);
}

/* Counts the unassigned columns that have one of the names, and gives the first. */
static size_t find_usual(const column_plan *plan, const char *const names[2], uint32_t *column)
{
    size_t matches = 0;
    for (size_t tier = 0; tier < 2 && !matches; tier++)
        for (uint32_t i = 0; i < plan->count; i++)
            if (slice_is_among(strings_at(&plan->names, i), names[tier]) &&
                !is_attribute(plan, i) && !has_column(&plan->label_columns, i) &&
                !has_column(&plan->text, i) && !matches++)
                *column = i;
    return matches;
}

bool take_label_object(task *t, column_plan *plan, slice name)
{
    for (uint32_t i = 0; i < plan->count; i++) {
        slice member = strings_at(&plan->names, i);
        if (member.size <= name.size || member.data[name.size] != '.' ||
            !slice_equal_in_any_case((slice){member.data, name.size}, name))
            continue;
        plan->label_columns.count *= plan->label_object.size > 0;
        plan->label_object = name;
        if (!array_push(t, &plan->label_columns, i))
            return false;
        plan->label = plan->label_columns.items[0];
    }
    return true;
}

/* A column of that name comes first. */
static bool plan_label_object(planner *pl, slice name)
{
    uint32_t column;
    size_t matches;
    return find_column(pl, name, &column, &matches) &&
           (matches || take_label_object(pl->task, pl->plan, name));
}

static bool plan_given_label(planner *pl, const char *label)
{
    column_plan *plan = pl->plan;
    if (!plan_label_object(pl, slice_of(label)))
        return false;
    if (plan->label_object.size)
        return true;
    if (plan->labels != LABELS_IGNORED) {
        plan->label_is_in_doubt = !require_columns(pl, "label", label, &plan->label_columns);
        return !plan->label_is_in_doubt;
    }
    uint32_t column;
    size_t matches;
    for (slice rest = slice_of(label), one; slice_split(&rest, ',', &one);)
        if (!find_column(pl, one, &column, &matches) ||
            (matches && !array_push(pl->task, &plan->label_columns, column)))
            return false;
    return true;
}

/* Takes those of the names that the table has, and lists the others in `lacking`. */
static bool find_all_named(planner *pl, const string_list *names, id_array *columns,
                           buffer *lacking)
{
    for (size_t i = 0; i < strings_count(names); i++) {
        uint32_t column;
        size_t matches;
        if (!find_named(pl, strings_at(names, i), &column, &matches) ||
            !(matches == 1 ? array_push(pl->task, columns, column)
                           : buffer_print(pl->task, lacking, "%s'%s'", lacking->count ? ", " : "",
                                          shown(strings_at(names, i)).text)))
            return false;
    }
    return true;
}

/* The model's label columns serve only together, and only for a job that needs labels. */
static bool plan_models_label(planner *pl, const string_list *names)
{
    column_plan *plan = pl->plan;
    buffer lacking = {0};
    if (plan->labels != LABELS_NEEDED || !strings_count(names))
        return true;
    if (!find_all_named(pl, names, &plan->label_columns, &lacking))
        return false;
    plan->label_columns.count *= !lacking.count;
    return strings_count(names) > 1 || plan_label_object(pl, strings_at(names, 0));
}

const char *const workbook_sheet_names[4] = {"document", "label", "guess", "text"};

static bool starts_with_names(const column_plan *plan, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (i >= plan->count || !slice_is(strings_at(&plan->names, i), names[i]))
            return false;
    return true;
}

uint32_t column_called(const column_plan *plan, const char *name)
{
    for (uint32_t i = 0; i < plan->count; i++)
        if (slice_is(strings_at(&plan->names, i), name))
            return i;
    return NO_ID;
}

/* People move a workbook's columns about, and put their own between them. */
static void recognise_sheet(column_plan *plan)
{
    static const char *const plain_names[] = {"document", "label", "text"};
    plan->has_guess = true;
    for (size_t i = 0; i < COUNT_OF(workbook_sheet_names); i++)
        plan->has_guess &= column_called(plan, workbook_sheet_names[i]) != NO_ID;
    plan->was_suggested =
        plan->has_guess || starts_with_names(plan, plain_names, COUNT_OF(plain_names));
}

static uint32_t sheet_text(const column_plan *plan)
{
    return column_called(plan, "text");
}

/* The sheet of `suggest` has its own names, whatever those of the files beside it. In a workbook
 * as it was written, positions are taken to be meant for those files too, and so is a text called
 * `document`. */
static bool is_sheet_without(const column_plan *plan, const char *columns)
{
    if (!plan->was_suggested || !columns)
        return plan->was_suggested;
    bool is_as_written =
        starts_with_names(plan, workbook_sheet_names, COUNT_OF(workbook_sheet_names));
    if (is_digit(*columns) && !is_as_written)
        return false;
    for (size_t i = is_as_written && columns == plan->settings->text; i < plan->count; i++) {
        bool is_joined = i == sheet_text(plan) && strchr(columns, ','); /* so not one of several */
        if (!is_joined && option_names(columns, strings_at(&plan->names, i)))
            return false;
    }
    return true;
}

/* Whether the table is a sheet whose `text` stands for the columns that are wanted. */
static bool takes_sheet_text(const column_plan *plan)
{
    const read_settings *o = plan->settings;
    bool has_one_field = plan->has_guess && o->of_model && strings_count(&o->of_model->text) == 1;
    return is_sheet_without(plan, o->text) &&
           (o->text || has_one_field || plan->count == sheet_columns(plan));
}

/* A sheet that has its text columns apart has renamed the one that was called `text`. */
static void prefer_kept_text(column_plan *plan)
{
    for (uint32_t c = 0; c < plan->count && plan->was_suggested && plan->text.count > 1; c++)
        for (size_t i = 0; i < plan->text.count; i++)
            if (plan->text.items[i] == sheet_text(plan) &&
                slice_is(strings_at(&plan->names, c), "kept_text"))
                plan->text.items[i] = c;
}

static bool keep_text(task *t, column_plan *plan)
{
    for (size_t i = 0; i < plan->text.count; i++)
        if (!has_column(&plan->keep, plan->text.items[i]) &&
            !array_push(t, &plan->keep, plan->text.items[i]))
            return false;
    return true;
}

/* A sheet of `suggest` need not have these columns. */
static bool plan_attributes(planner *pl)
{
    column_plan *plan = pl->plan;
    memset(plan->attributes, 0xFF, sizeof plan->attributes);
    for (size_t i = 0; i < ATTRIBUTES; i++) {
        const char *name = plan->settings->attributes[i];
        if (name && !is_sheet_without(plan, name) &&
            !require_column(pl, attribute_names[i], slice_of(name), &plan->attributes[i]))
            return false;
    }
    return true;
}

/* A column with a usual name stands in for those of the model that the table lacks. */
static bool plan_text(planner *pl, const char *by_default)
{
    column_plan *plan = pl->plan;
    const read_settings *o = plan->settings;
    for (uint32_t i = 0; i < plan->count && o->takes_all_columns; i++)
        if (!array_push(pl->task, &plan->text, i))
            return false;
    if (o->takes_all_columns)
        return true;
    if ((plan->is_suggest_sheet = takes_sheet_text(plan)))
        return array_push(pl->task, &plan->text, sheet_text(plan));
    if (o->text)
        return require_columns(pl, "text", o->text, &plan->text);
    if (o->of_model && !find_all_named(pl, &o->of_model->text, &plan->text, &plan->lacking))
        return false;
    if (plan->text.count && !plan->lacking.count)
        return true;
    if (o->of_model && strings_count(&o->of_model->text) == 1 &&
        is_usual_text(strings_at(&o->of_model->text, 0)))
        plan->lacking.count = 0; /* one usual name is as good as another */
    if (by_default)
        return plan->text.count || require_columns(pl, "text", by_default, &plan->text);
    uint32_t column = NO_ID;
    if (find_usual(plan, text_names, &column) != 1)
        return true;
    /* A workbook of `suggest` has ids in `document`, though that is a usual name for a text. */
    if (!column && starts_with_names(plan, workbook_sheet_names, PLAIN_SHEET_COLUMNS))
        return refuse(pl, "it looks like a sheet of suggest that has lost its column 'text'; put "
                          "that back, or name the text with --text");
    return array_push(pl->task, &plan->text, column);
}

/* A table's only column is its text, whatever its name. pandas' unnamed index does not count. */
static bool plan_only_column(planner *pl)
{
    column_plan *plan = pl->plan;
    uint32_t last = (uint32_t)plan->count - 1;
    slice name = strings_at(&plan->names, last);
    bool follows_index = last == 1 && name.size && !strings_at(&plan->names, 0).size;
    if ((last && !follows_index) || has_column(&plan->label_columns, last) || slice_is(name, "id"))
        return true;
    plan->text_is_only_column = true;
    return array_push(pl->task, &plan->text, last);
}

static bool plan_text_and_label(planner *pl, const column_defaults *defaults)
{
    column_plan *plan = pl->plan;
    const read_settings *o = plan->settings;
    if (!o->label && o->of_model && !plan_models_label(pl, &o->of_model->label))
        return false;
    const char *label = o->label ? is_sheet_without(plan, o->label) ? "label" : o->label
                        : plan->label_columns.count ? NULL
                                                    : defaults->label;
    if ((label && !plan_given_label(pl, label)) || !plan_text(pl, defaults->text))
        return false;
    uint32_t column = NO_ID;
    size_t labels = label || plan->label_columns.count ? 0 : find_usual(plan, label_names, &column);
    if ((labels == 1 && !array_push(pl->task, &plan->label_columns, column)) ||
        (!plan->text.count && plan->labels != LABELS_NEEDED && !plan_only_column(pl)))
        return false;
    for (size_t i = 0; i < plan->label_columns.count; i++)
        if (has_column(&plan->text, plan->label_columns.items[i])) {
            if (plan->labels != LABELS_IGNORED)
                return refuse(pl, "one column is both --text and --label");
            plan->label_columns.count = 0;
        }
    if (plan->label_columns.count)
        plan->label = plan->label_columns.items[0];
    bool is_asked_for =
        o->choice && choice_needs_labels(o->choice) && plan->labels != LABELS_IGNORED;
    plan->label_is_in_doubt = plan->labels == LABELS_NEEDED || is_asked_for
                                  ? plan->label == NO_ID
                                  : labels > 1 && plan->labels != LABELS_IGNORED;
    if (plan->text.count && !plan->label_is_in_doubt) {
        plan->labels = settle_labels(plan->labels, plan->label != NO_ID);
        return true;
    }
    return refuse(pl, plan->text.count ? "cannot tell which column is the label (--label)"
                      : !plan->label_is_in_doubt
                          ? "cannot tell which column is the text (--text)"
                          : "cannot tell which columns are the text and the label");
}

/* A column's name may hold an operator's signs. All before the first = is tried first, so that a
 * column called "a>" can be given a value; then all before each operator. */
static bool find_operator(planner *pl, slice typed, size_t *at)
{
    uint32_t column;
    size_t matches = 0;
    size_t first = typed.size;
    *at = strcspn(typed.data, "=");
    if (*at < typed.size && !find_column(pl, (slice){typed.data, *at}, &column, &matches))
        return false;
    for (size_t i = 0; i < typed.size && !matches; i++) {
        if (!operator_size(slice_from(typed, i)))
            continue;
        first = MIN(first, i);
        if (!find_column(pl, (slice){typed.data, *at = i}, &column, &matches))
            return false;
    }
    *at = matches ? *at : first;
    return *at < typed.size ||
           fail_usage(pl->task, "--where takes FIELD=VALUE, or !=, <, <=, > or >= for =, not '%s'",
                      shown(typed).text);
}

static bool plan_filters(planner *pl)
{
    const text_list *where = &pl->plan->settings->where;
    for (size_t i = 0; i < where->count; i++) {
        slice typed = slice_of(where->items[i]);
        size_t at;
        row_filter filter;
        if (!find_operator(pl, typed, &at) ||
            !require_column(pl, "where", (slice){typed.data, at}, &filter.column) ||
            !parse_filter(pl->task, typed.data, slice_from(typed, at), &filter) ||
            !array_push(pl->task, &pl->plan->where, filter))
            return false;
    }
    return true;
}

phrase column_title(const column_plan *plan, uint32_t column)
{
    phrase title = shown(strings_at(&plan->names, column));
    if (!title.text[0])
        snprintf(title.text, sizeof title.text, "column %u", column + 1);
    return title;
}

/* Fills `kept_names` and `description`. */
static bool name_columns(task *t, column_plan *plan)
{
    for (size_t i = 0; i < plan->keep.count; i++) {
        slice name = strings_at(&plan->names, plan->keep.items[i]);
        phrase title = column_title(plan, plan->keep.items[i]);
        if (!strings_add(t, &plan->kept_names, name.size ? name : slice_of(title.text)))
            return false;
    }
    for (size_t i = 0; i < plan->text.count; i++)
        if (!buffer_print(t, &plan->description, "%s%s",
                          i ? " + " : "text: ", column_title(plan, plan->text.items[i]).text))
            return false;
    if (plan->label == NO_ID || plan->labels == LABELS_IGNORED)
        return true;
    phrase label =
        plan->label_object.size ? shown(plan->label_object) : column_title(plan, plan->label);
    size_t further = plan->label_object.size ? 0 : plan->label_columns.count - 1;
    for (size_t i = 0; i < ATTRIBUTES; i++)
        if (plan->attributes[i] != NO_ID &&
            !buffer_print(t, &plan->description, ", %s: %s", attribute_names[i],
                          column_title(plan, plan->attributes[i]).text))
            return false;
    return buffer_print(t, &plan->description, ", label: %s", label.text) &&
           (!further ||
            buffer_print(t, &plan->description, " + %s",
                         further == 1 ? column_title(plan, plan->label_columns.items[1]).text
                                      : counted(further, "more column").text));
}

static bool copy_names(task *t, const column_plan *plan, const id_array *columns,
                       string_list *names)
{
    for (size_t i = 0; i < columns->count; i++) {
        slice name = strings_at(&plan->names, columns->items[i]);
        if (!name.size || utf8_valid_size(name) < name.size || slice_has(name, '\0')) {
            strings_clear(names);
            return true;
        }
        if (!strings_add(t, names, name))
            return false;
    }
    return true;
}

bool name_used_columns(task *t, const column_plan *plan, column_names *names)
{
    slice object = plan->label_object;
    return copy_names(t, plan, &plan->text, &names->text) &&
           (!plan->settings->label || plan->labels == LABELS_IGNORED ||
            utf8_valid_size(object) < object.size ||
            (object.size ? strings_add(t, &names->label, object)
                         : copy_names(t, plan, &plan->label_columns, &names->label)));
}

/* Sets `*list` to NULL if this is a test set that lacks one of those columns. */
static bool forgive_lack(planner *pl, const char **list)
{
    uint32_t column;
    size_t matches = 1;
    if (!*list || !pl->plan->settings->is_test_set)
        return true;
    slice rest = slice_of(*list);
    if (!find_column(pl, rest, &column, &matches))
        return false;
    for (slice wanted; !matches && slice_split(&rest, ',', &wanted);) {
        size_t own;
        if (!find_column(pl, wanted, &column, &own))
            return false;
        *list = own ? *list : NULL;
    }
    return true;
}

/* A sheet has the ids of the documents that it was made from in `document`. */
static bool plan_id(planner *pl, const char *by_default)
{
    column_plan *plan = pl->plan;
    const char *id = plan->settings->id;
    size_t matches;
    if (!forgive_lack(pl, &id))
        return false;
    if (id ? is_sheet_without(plan, id)
           : plan->has_guess && column_called(plan, by_default) == NO_ID) {
        plan->id = column_called(plan, "document");
        return true;
    }
    return id ? require_column(pl, "id", slice_of(id), &plan->id)
              : find_column(pl, slice_of(by_default), &plan->id, &matches);
}

bool plan_columns(task *t, const char *file, const column_defaults *defaults, column_plan *plan)
{
    const read_settings *o = plan->settings;
    column_defaults none = {.id = "id"};
    defaults = defaults ? defaults : &none;
    planner pl = {.task = t, .file = file, .plan = plan};
    plan->count = strings_count(&plan->names);
    plan->label = NO_ID;
    recognise_sheet(plan);
    if (!plan_attributes(&pl) || !plan_text_and_label(&pl, defaults))
        return false;
    prefer_kept_text(plan);
    const char *keep = o->keep;
    return plan_id(&pl, defaults->id) && forgive_lack(&pl, &keep) &&
           (!keep || require_columns(&pl, "keep", keep, &plan->keep)) &&
           (!o->keeps_text || keep_text(t, plan)) && plan_filters(&pl) && name_columns(t, plan);
}

bool plan_uses(const column_plan *plan, uint32_t column)
{
    for (size_t i = 0; i < plan->where.count; i++)
        if (plan->where.items[i].column == column)
            return true;
    return (plan->labels != LABELS_IGNORED && has_column(&plan->label_columns, column)) ||
           column == plan->id || has_column(&plan->text, column) ||
           has_column(&plan->keep, column) || is_attribute(plan, column);
}
