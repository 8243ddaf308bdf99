#include "read/formats/json/json_exports.h"

static bool is_label_studio(const column_plan *plan)
{
    bool has_data = false;
    for (size_t i = 0; i < plan->count; i++)
        has_data |= slice_starts(strings_at(&plan->names, i), "data.");
    return has_data && column_called(plan, "annotations") != NO_ID;
}

/* Prodigy's `label` is the question that was asked, and `answer` the reply. */
static bool has_rejections(const column_plan *plan, const first_rows *first)
{
    uint32_t answer = column_called(plan, "answer");
    for (size_t i = 0; i < first->rows.count; i++)
        if (slice_is(cell_at(&first->rows.items[i], answer).text, "reject"))
            return true;
    return false;
}

bool check_export(task *t, const source *s, const first_rows *first)
{
    const column_plan *plan = &s->columns;
    if (s->settings->label || plan->labels != LABELS_NEEDED ||
        t->error.status == TERMSIFT_ERROR_MEMORY)
        return true;
    if (plan->label == NO_ID && is_label_studio(plan))
        return fail_data(t,
                         "%s is Label Studio's full export, whose labels lie deep within "
                         "'annotations'; export it as JSON-MIN or CSV",
                         shown_path(s->name).text);
    if (column_called(plan, "_task_hash") == NO_ID)
        return true;
    if (plan->label == NO_ID && column_called(plan, "accept") != NO_ID)
        return fail_data(t,
                         "%s is Prodigy's export of choices; give --label accept --where "
                         "answer=accept",
                         shown_path(s->name).text);
    return plan->label == NO_ID || s->settings->where.count || !has_rejections(plan, first) ||
           fail_data(t,
                     "%s is Prodigy's export, and has labels that were rejected; give --where "
                     "answer=accept to leave those out, or --label answer to read the answers",
                     shown_path(s->name).text);
}
