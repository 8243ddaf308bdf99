/* From a row's cells to a document. */
#include "base/unicode.h"
#include "read/parser.h"

static bool cell_has(parser *p, const cell *c, slice value, bool *found)
{
    slice rest = c->text.data ? c->text : slice_of("");
    for (slice item; !*found && slice_split(&rest, '\0', &item);) {
        item = utf8_trim(item);
        if (utf8_length(item) < item.size) {
            if (!utf8_compose(p->task, item, &p->text))
                return false;
            item = buffer_slice(&p->text);
        }
        *found = slice_equal(item, value) && (rest.data || !c->is_list || !c->text.size);
    }
    return true;
}

/* Every field that --where names must have one of the values given for it. */
static bool passes_filters(parser *p, const column_plan *plan, const cell *cells, bool *passes)
{
    *passes = true;
    for (size_t i = 0; i < plan->where.count && *passes; i++) {
        uint32_t column = plan->where.items[i].column;
        *passes = false;
        for (size_t j = 0; j < plan->where.count; j++)
            if (plan->where.items[j].column == column &&
                !cell_has(p, &cells[column], plan->where.items[j].value, passes))
                return false;
    }
    return true;
}

static bool add_labels(parser *p, const cell *c)
{
    if (!c->is_list)
        return !c->text.data || add_label(p, c->text);
    p->is_labelled = !c->text.size;
    for (slice rest = c->text, label; slice_split(&rest, '\0', &label);)
        if (!add_label(p, label))
            return false;
    return true;
}

/* Follows each cell with `after`; a list's items are joined by `between`. */
static bool join_cells(task *t, const cell *cells, const id_array *columns, char between,
                       char after, buffer *out)
{
    out->count = 0;
    for (size_t i = 0; i < columns->count; i++) {
        const cell *c = &cells[columns->items[i]];
        size_t start = out->count;
        if (!buffer_append(t, out,
                           (slice){c->text.data, c->text.size - (c->is_list && c->text.size)}))
            return false;
        for (char *nul; (nul = memchr(out->items + start, '\0', out->count - start));
             start = (size_t)(nul - out->items))
            *nul = between;
        if (!array_push(t, out, after))
            return false;
    }
    return true;
}

bool emit_row(parser *p, const cell *cells)
{
    const column_plan *plan = &p->source->columns;
    bool passes;
    if (!passes_filters(p, plan, cells, &passes))
        return false;
    if (!passes) {
        p->notes.filtered_rows++;
        return true;
    }
    document d = {.text = cells[plan->text.items[0]].text};
    if (plan->text.count > 1 || cells[plan->text.items[0]].is_list || !d.text.data) {
        if (!join_cells(p->task, cells, &plan->text, '\n', '\n', &p->text))
            return false;
        d.text = (slice){p->text.items, p->text.count - 1};
    }
    if (plan->id != NO_ID && cells[plan->id].text.data && !cells[plan->id].is_list)
        d.name = slice_trim(cells[plan->id].text);
    if (!join_cells(p->task, cells, &plan->keep, ',', '\0', &p->kept))
        return false;
    d.kept = buffer_slice(&p->kept);
    return (plan->label == NO_ID || add_labels(p, &cells[plan->label])) && emit_document(p, d);
}
