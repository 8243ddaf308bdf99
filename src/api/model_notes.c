/* What programs keep in a model, and the lists that they need to train it again. */
#include "api/job.h"
#include "base/unicode.h"
#include "classify/model.h"
#include "table/terminal.h"

typedef struct given_notes {
    const char *const *names;
    const char *const *values;
    size_t count;
} given_notes;

static bool add_text(task *t, string_list *list, const char *const *texts, size_t i)
{
    if (!texts || !texts[i] || utf8_valid_size(slice_of(texts[i])) < strlen(texts[i]))
        return fail_usage(t, "a note's name or value is NULL, or not UTF-8");
    return strings_add(t, list, slice_of(texts[i]));
}

/* The copy is made from the file's bytes, so it shares nothing. */
static bool copy_with_notes(task *t, call *c)
{
    const given_notes *given = c->other;
    if (!c->model || !c->new_model)
        return fail_usage(t, "the model or the copy's address is NULL");
    if (given->count > MOST_NOTES)
        return fail_usage(t, "a model has at most %d notes", MOST_NOTES);
    termsift_model copy;
    buffer bytes;
    t->is_silent = true; /* loading the model gave the warnings */
    if (!model_encode(t, c->model, &bytes) ||
        !model_decode(t, "the model in memory", (slice){bytes.items, bytes.count}, &copy))
        return false;
    copy.notes = (named_values){0};
    for (size_t i = 0; i < given->count; i++)
        if (!add_text(t, &copy.notes.names, given->names, i) ||
            !add_text(t, &copy.notes.values, given->values, i))
            return false;
    return guard_extend(t, t->job->inputs, &c->model->inputs) &&
           model_hand_over(t, &copy, c->new_model);
}

termsift_status termsift_model_with_notes(const termsift_model *model, const char *const *names,
                                          const char *const *values, size_t count,
                                          termsift_model **copy, termsift_error *error)
{
    given_notes given = {names, values, count};
    return run_job(copy_with_notes, (call){.model = model, .other = &given, .new_model = copy},
                   error);
}

static bool add_list(task *t, termsift_table *table, const char *name, const char *column,
                     const string_list *list)
{
    termsift_table *part =
        table_add_part(t, table, name, PART_ROWS, COLUMNS({column, TERMSIFT_TEXT}));
    for (size_t i = 0; part && i < strings_count(list); i++)
        if (!table_add_text(t, part, strings_at(list, i)))
            return false;
    return part != NULL;
}

static bool add_hierarchy(task *t, termsift_table *table, const hierarchy *h)
{
    termsift_table *part =
        table_add_part(t, table, "hierarchy", PART_ROWS,
                       COLUMNS({"child", TERMSIFT_TEXT}, {"parent", TERMSIFT_TEXT}));
    for (size_t i = 0; part && i < strings_count(&h->names); i++)
        if (!table_add_text(t, part, strings_at(&h->names, i)) ||
            !table_add_text(t, part,
                            h->parents[i] == NO_ID ? slice_of("")
                                                   : strings_at(&h->names, h->parents[i])))
            return false;
    return part != NULL;
}

static bool list_notes(task *t, call *c)
{
    const termsift_model *m = c->model;
    if (!m)
        return fail_usage(t, "the model is NULL");
    termsift_table *table =
        table_start(t, show_aligned_columns, 0, {"name", TERMSIFT_TEXT}, {"value", TERMSIFT_TEXT});
    for (size_t i = 0; table && i < strings_count(&m->notes.names); i++)
        if (!table_add_text(t, table, strings_at(&m->notes.names, i)) ||
            !table_add_text(t, table, strings_at(&m->notes.values, i)))
            return false;
    const string_list *stems =
        strings_count(&m->block.names) ? &m->block.terms.list : &(string_list){0};
    return table && add_list(t, table, "stopwords", "word", &model_settings(m)->stopwords) &&
           add_list(t, table, "text_columns", "name", &m->columns.text) &&
           add_list(t, table, "stems", "stem", stems) && add_hierarchy(t, table, &m->hierarchy) &&
           return_table(t, c, table);
}

termsift_status termsift_model_notes(const termsift_model *model, termsift_table **result,
                                     termsift_error *error)
{
    return run_job(list_notes, (call){.model = model, .table = result}, error);
}
