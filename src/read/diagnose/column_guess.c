#include "read/diagnose/column_guess.h"

#include "base/unicode.h"

bool survey_value(task *t, column_survey *survey, slice value)
{
    uint32_t id;
    value = utf8_trim(value);
    survey->bytes += value.size;
    survey->filled += value.size > 0;
    return !value.size ||
           string_set_add(t, &survey->values, (slice){value.data, MIN(value.size, 100)}, &id);
}

/* A label has few values, but more than one. */
static size_t unlikeliness_as_label(const column_survey *survey)
{
    size_t values = strings_count(&survey->values.list);
    return values == 0 ? SIZE_MAX : values == 1 ? 20 : values;
}

/* The bytes in a column. Where labels are optional the header counts too, since it may really be
 * the only document. */
static size_t column_bytes(const column_plan *plan, const column_survey *surveys, uint32_t column)
{
    return surveys[column].bytes +
           (plan->labels == LABELS_NEEDED ? 0 : strings_at(&plan->names, column).size);
}

void guess_columns(const column_plan *plan, const column_survey *surveys, uint32_t *text,
                   uint32_t *label)
{
    *text = plan->text.count ? plan->text.items[0] : NO_ID;
    *label = plan->label;
    if (*label == NO_ID)
        find_usual_label(plan, label);
    for (uint32_t i = 0; i < plan->count && !plan->text.count; i++)
        if (i != *label &&
            (*text == NO_ID || column_bytes(plan, surveys, i) > column_bytes(plan, surveys, *text)))
            *text = i;
    bool is_known = *label != NO_ID;
    for (uint32_t i = 0; i < plan->count && !is_known; i++)
        if (i != *text && (*label == NO_ID || unlikeliness_as_label(&surveys[i]) <
                                                  unlikeliness_as_label(&surveys[*label])))
            *label = i;
}

/* How to give a column as an argument: by name if that is unique and needs no quoting in a shell,
 * else by number. */
static phrase column_argument(const column_plan *plan, uint32_t column, bool by_number)
{
    slice name = strings_at(&plan->names, column);
    by_number |= !name.size || name.size > 40 || !is_letter(name.data[0]);
    for (size_t i = 0; i < name.size; i++)
        by_number |=
            !is_letter(name.data[i]) && !is_digit(name.data[i]) && !strchr("_-.", name.data[i]);
    for (uint32_t other = 0; other < plan->count && !by_number; other++)
        by_number = other != column && slice_is(strings_at(&plan->names, other), name.data);
    phrase argument = shown(name);
    if (by_number)
        snprintf(argument.text, sizeof argument.text, "%u", column + 1);
    return argument;
}

static bool is_worth_suggesting(const column_plan *plan, const column_survey *surveys,
                                uint32_t label)
{
    if (plan->labels == LABELS_NEEDED || plan->label_is_in_doubt)
        return true;
    if (plan->labels != LABELS_BY_FILE || label == NO_ID)
        return false;
    /* Where labels are optional, a column in which no value recurs is more likely an id. */
    return strings_count(&surveys[label].values.list) < surveys[label].filled;
}

void suggest_columns(task *t, const column_plan *plan, const column_survey *surveys,
                     const char *other_options)
{
    uint32_t text;
    uint32_t label;
    bool by_number = *other_options;
    bool were_found = plan->text.count && !plan->label_is_in_doubt && !by_number &&
                      (plan->label != NO_ID || plan->labels != LABELS_NEEDED);
    guess_columns(plan, surveys, &text, &label);
    if (t->error.status != TERMSIFT_ERROR_DATA || were_found || text == NO_ID ||
        slice_is(strings_at(&plan->names, text), "id"))
        return;
    if (!is_worth_suggesting(plan, surveys, label))
        suggest_options(t, "%s--text %s", other_options,
                        column_argument(plan, text, by_number).text);
    else if (label != NO_ID)
        suggest_options(t, "%s--label %s --text %s", other_options,
                        column_argument(plan, label, by_number).text,
                        column_argument(plan, text, by_number).text);
}
