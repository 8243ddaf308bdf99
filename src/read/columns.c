#include "read/columns.h"

#include "base/unicode.h"
#include "base/wording.h"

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

bool is_wanted_name(const read_settings *settings, slice name)
{
    name = utf8_trim(name);
    for (slice rest = settings->text ? slice_of(settings->text) : (slice){0}, one;
         slice_split(&rest, ',', &one);)
        if (!is_digit(one.data[0]) && slice_equal_in_any_case(one, name))
            return true;
    return (settings->label && !is_digit(settings->label[0]) && slice_is(name, settings->label)) ||
           slice_is_among(name, text_names[0]) || slice_is_among(name, text_names[1]) ||
           slice_is_among(name, label_names[0]) || slice_is_among(name, label_names[1]);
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

/* Finds a column by name or number, or gives NO_ID. A number within range is always a position. */
static bool find_column(planner *pl, slice wanted, uint32_t *column, size_t *matches)
{
    uint64_t number;
    *column = NO_ID;
    *matches = 0;
    wanted = utf8_trim(wanted);
    if (parse_whole(wanted, &number) && number >= 1 && number <= pl->plan->count) {
        *column = (uint32_t)number - 1;
        *matches = 1;
        return true;
    }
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
            if (slice_is_among(strings_at(&plan->names, i), names[tier]) && i != plan->label &&
                !has_column(&plan->text, i) && !matches++)
                *column = i;
    return matches;
}

size_t find_usual_label(const column_plan *plan, uint32_t *column)
{
    return find_usual(plan, label_names, column);
}

static bool plan_given_label(planner *pl, const char *label)
{
    column_plan *plan = pl->plan;
    size_t matches;
    if (plan->labels == LABELS_IGNORED)
        return find_column(pl, slice_of(label), &plan->label, &matches);
    plan->label_is_in_doubt = !require_column(pl, "label", slice_of(label), &plan->label);
    return !plan->label_is_in_doubt;
}

/* A table's only column is its text, whatever its name. pandas' unnamed index does not count. */
static bool plan_only_column(planner *pl)
{
    column_plan *plan = pl->plan;
    uint32_t last = (uint32_t)plan->count - 1;
    slice name = strings_at(&plan->names, last);
    bool follows_index = last == 1 && name.size && !strings_at(&plan->names, 0).size;
    if ((last && !follows_index) || last == plan->label || slice_is(name, "id"))
        return true;
    plan->text_is_only_column = true;
    return array_push(pl->task, &plan->text, last);
}

static bool plan_text_and_label(planner *pl, const char *text, const char *label)
{
    column_plan *plan = pl->plan;
    if ((label && !plan_given_label(pl, label)) ||
        (text && !require_columns(pl, "text", text, &plan->text)))
        return false;
    uint32_t column = NO_ID;
    if (!text && find_usual(plan, text_names, &column) == 1 &&
        !array_push(pl->task, &plan->text, column))
        return false;
    size_t labels = label ? 0 : find_usual(plan, label_names, &column);
    if (labels == 1)
        plan->label = column;
    if (!plan->text.count && plan->labels != LABELS_NEEDED && !plan_only_column(pl))
        return false;
    if (has_column(&plan->text, plan->label)) {
        if (plan->labels != LABELS_IGNORED)
            return refuse(pl, "one column is both --text and --label");
        plan->label = NO_ID;
    }
    plan->label_is_in_doubt = plan->labels == LABELS_NEEDED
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

static bool plan_filters(planner *pl)
{
    const text_list *where = &pl->plan->settings->where;
    for (size_t i = 0; i < where->count; i++) {
        slice value = slice_of(where->items[i]);
        slice field;
        if (!slice_split(&value, '=', &field) || !value.data)
            return fail_usage(pl->task, "--where takes FIELD=VALUE, not '%s'", shown(field).text);
        row_filter filter;
        buffer composed = {0};
        if (!require_column(pl, "where", field, &filter.column) ||
            !utf8_compose(pl->task, utf8_trim(value), &composed))
            return false;
        filter.value = buffer_slice(&composed);
        if (!array_push(pl->task, &pl->plan->where, filter))
            return false;
    }
    return true;
}

static phrase column_title(const column_plan *plan, uint32_t column)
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
    return plan->label == NO_ID || plan->labels == LABELS_IGNORED ||
           buffer_print(t, &plan->description, ", label: %s", column_title(plan, plan->label).text);
}

bool plan_columns(task *t, const char *file, const column_defaults *defaults, column_plan *plan)
{
    const read_settings *o = plan->settings;
    column_defaults none = {.id = "id"};
    defaults = defaults ? defaults : &none;
    planner pl = {.task = t, .file = file, .plan = plan};
    plan->count = strings_count(&plan->names);
    plan->label = NO_ID;
    size_t matches;
    return plan_text_and_label(&pl, o->text ? o->text : defaults->text,
                               o->label ? o->label : defaults->label) &&
           (o->id ? require_column(&pl, "id", slice_of(o->id), &plan->id)
                  : find_column(&pl, slice_of(defaults->id), &plan->id, &matches)) &&
           (!o->keep || require_columns(&pl, "keep", o->keep, &plan->keep)) && plan_filters(&pl) &&
           name_columns(t, plan);
}

bool plan_uses(const column_plan *plan, uint32_t column)
{
    for (size_t i = 0; i < plan->where.count; i++)
        if (plan->where.items[i].column == column)
            return true;
    return (column == plan->label && plan->labels != LABELS_IGNORED) || column == plan->id ||
           has_column(&plan->text, column) || has_column(&plan->keep, column);
}
